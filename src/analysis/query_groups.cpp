#include "analysis/query_groups.hpp"

#include <algorithm>

namespace lowroad {
namespace {

constexpr std::uint64_t rank_of(Cell cell) {
  return std::uint64_t{static_cast<std::uint32_t>(cell.row)} << 32U |
         static_cast<std::uint32_t>(cell.col);
}

// By the other end too, so that no group's ends need a long sort of their own.
void sort_by_end(std::vector<PlacedQuery>& queries, Cell Query::*shared, Cell Query::*other,
                 Run& run) {
  std::sort(queries.begin(), queries.end(), [=, &run](const PlacedQuery& a, const PlacedQuery& b) {
    run.tick_now_and_then();
    return std::pair(rank_of(a.query.*shared), rank_of(a.query.*other)) <
           std::pair(rank_of(b.query.*shared), rank_of(b.query.*other));
  });
}

template <typename Visit>
void for_each_run(std::span<const PlacedQuery> sorted, Cell Query::*shared, const Visit& visit) {
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end].query.*shared == sorted[first].query.*shared) ++end;
    visit(sorted.subspan(first, end - first));
  }
}

}  // namespace

QueryGroups::QueryGroups(std::vector<PlacedQuery> queries, Run& run)
    : by_start_(std::move(queries)) {
  sort_by_end(by_start_, &Query::start, &Query::goal, run);
}

void QueryGroups::gather_by_goal(const Graph& graph, const QuickRoutes& quick, Run& run) {
  // A search back could not tell which way a start faces.
  if (by_start_.empty() || !graph.steps.starts_in(0) || !graph.steps.starts_in(1)) return;
  // It would find other lines than `solve` does.
  if (graph.steps.is_any_angle()) return;

  std::vector<std::size_t> sharing_start(
      std::ranges::max(by_start_, {}, &PlacedQuery::place).place + 1);
  std::vector<PlacedQuery> far;
  for_each_run(by_start_, &Query::start, [&](std::span<const PlacedQuery> group) {
    for (const PlacedQuery& member : group) {
      sharing_start[member.place] = group.size();
      if (quick.effort_between(member.query.start, member.query.goal) > 2000) far.push_back(member);
    }
  });
  sort_by_end(far, &Query::goal, &Query::start, run);
  for_each_run(far, &Query::goal, [&](std::span<const PlacedQuery> group) {
    const std::size_t first = by_goal_.size();
    std::ranges::copy_if(group, std::back_inserter(by_goal_), [&](const PlacedQuery& member) {
      return is_better_by_goal(sharing_start[member.place], group.size());
    });
    const std::span moved = std::span(by_goal_).subspan(first);
    if (2 * moved.size() < group.size()) by_goal_.resize(first);
  });
  for (const PlacedQuery& moved : by_goal_) sharing_start[moved.place] = 0;
  std::erase_if(by_start_,
                [&](const PlacedQuery& member) { return sharing_start[member.place] == 0; });
}

std::vector<QueryGroup> QueryGroups::list() const {
  std::vector<QueryGroup> groups;
  for_each_run(by_goal_, &Query::goal, [&](auto members) { groups.push_back({members, true}); });
  for_each_run(by_start_, &Query::start, [&](auto members) { groups.push_back({members}); });
  return groups;
}

}  // namespace lowroad

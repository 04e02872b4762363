#include "analysis/prepared_map.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "analysis/one_each.hpp"
#include "analysis/too_large.hpp"

namespace lowroad {
namespace {

// How many searches are run first, to learn what the rest will cost.
constexpr std::size_t sample_size = 8;
constexpr double effort_worth_threads = 500'000;
// Landmarks steer toward one goal, and so well that it takes this many to beat them by sharing.
constexpr std::size_t goals_worth_sharing = 16;

/// The places of the queries that share a start.
using Group = std::span<const std::size_t>;

class Batch {
 public:
  Batch(PreparedMap& map, std::span<const Query> queries, Run& run)
      : map_(map),
        queries_(queries),
        run_(run),
        order_(queries.size()),
        totals_(queries.size(), infinity) {
    std::iota(order_.begin(), order_.end(), 0);
    // By goal too, so that no group's goals need a long sort of their own.
    std::sort(order_.begin(), order_.end(), [&](std::size_t a, std::size_t b) {
      run.tick_now_and_then();
      return std::tie(queries[a].start, queries[a].goal) <
             std::tie(queries[b].start, queries[b].goal);
    });
  }

  std::vector<double> answer() && {
    std::vector<Group> rest = groups();
    group_count_ = rest.size();
    const std::size_t spacing = rest.size() / sample_size + 1;
    double effort = 0;
    std::unique_ptr<Search> search = map_.borrow();
    for (std::size_t at = spacing / 2; at < rest.size(); at += spacing) {
      run_.begin_stage(share_done(), share_done(1));
      effort += answer_group(std::exchange(rest[at], {}), *search, run_);
    }
    map_.give_back(std::move(search));
    std::erase_if(rest, [](Group group) { return group.empty(); });
    if (rest.empty()) return std::move(totals_);
    const double outlook = static_cast<double>(rest.size()) / static_cast<double>(groups_done_);
    run_.begin_stage(share_done(), share_done());
    map_.prepare_if_it_pays(outlook / 2, run_);
    run_.begin_stage(share_done(), 1);
    answer_on_threads(rest,
                      effort * outlook < effort_worth_threads && !run_.tuning().threads
                          ? 1
                          : run_.threads(map_.graph().state_count(), Run::Searches::one_each));
    return std::move(totals_);
  }

 private:
  [[nodiscard]] double share_done(std::size_t more = 0) const {
    return static_cast<double>(groups_done_ + more) / static_cast<double>(group_count_);
  }

  [[nodiscard]] std::vector<Group> groups() const {
    std::vector<Group> groups;
    for (std::size_t first = 0, end = 0; first < order_.size(); first = end) {
      const Cell start = queries_[order_[first]].start;
      while (end < order_.size() && queries_[order_[end]].start == start) {
        ++end;
        run_.tick_now_and_then();
      }
      if (map_.graph().is_open(start)) groups.emplace_back(&order_[first], end - first);
    }
    return groups;
  }

  void answer_on_threads(std::span<const Group> groups, int threads) {
    std::vector<std::unique_ptr<Search>> searches(static_cast<std::size_t>(threads));
    search_one_each(groups.size(), threads, run_, [&](int thread, std::size_t at, Run& alone) {
      if (!searches[thread]) searches[thread] = map_.borrow();
      answer_group(groups[at], *searches[thread], alone);
    });
    for (std::unique_ptr<Search>& search : searches) {
      if (search) map_.give_back(std::move(search));
    }
  }

  double answer_group(Group group, Search& search, Run& run) {
    const bool singly = map_.landmarks() != nullptr && group.size() < goals_worth_sharing;
    const std::size_t together = singly ? 1 : group.size();
    double effort = 0;
    for (std::size_t first = 0; first < group.size(); first += together) {
      effort += answer_together(group.subspan(first, together), search, run);
      run.tick(1);
    }
    ++groups_done_;
    return effort;
  }

  double answer_together(Group group, Search& search, Run& run) {
    const Graph& graph = map_.graph();
    const Landmarks* const landmarks = map_.landmarks();
    const Source start{queries_[group.front()].start};
    std::vector<Cell> goals;
    for (const std::size_t place : group) {
      run.tick_now_and_then();
      const Cell goal = queries_[place].goal;
      if (landmarks == nullptr || landmarks->covers(goal) == landmarks->covers(start.cell)) {
        goals.push_back(goal);
      }
    }
    Task task{seeds_of(graph, std::span(&start, 1)), map_.limit(),
              Goals(graph, goals, Goals::Wanted::every)};
    if (task.goals.list().empty()) return 0;
    task.steering = Steering(graph, task.goals, landmarks);
    search.reach_goals(task, run);
    refuse_too_large_goals(graph, task, goals, run);
    for (const std::size_t place : group) {
      run.tick_now_and_then();
      totals_[place] = task.goals.total_at(queries_[place].goal);
    }
    map_.count(start.cell, search.effort());
    return search.effort();
  }

  PreparedMap& map_;
  std::span<const Query> queries_;
  Run& run_;
  std::vector<std::size_t> order_;
  std::vector<double> totals_;
  std::size_t group_count_ = 0;
  std::atomic<std::size_t> groups_done_ = 0;
};

}  // namespace

std::vector<double> answer_batch(PreparedMap& map, std::span<const Query> queries, Run& run) {
  return Batch(map, queries, run).answer();
}

}  // namespace lowroad

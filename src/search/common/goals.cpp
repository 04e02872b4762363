#include "search/common/goals.hpp"

#include <algorithm>
#include <tuple>

namespace lowroad {
namespace {

bool is_cheaper(const Source& a, const Source& b) { return a.total < b.total; }

}  // namespace

void sort_ends(std::vector<Source>& ends) {
  const auto in_order = [](const Source& a, const Source& b) {
    return std::tie(a.cell, a.total) < std::tie(b.cell, b.total);
  };
  if (!std::is_sorted(ends.begin(), ends.end(), in_order)) {
    std::sort(ends.begin(), ends.end(), in_order);
  }
  const auto same_cell = [](const Source& a, const Source& b) { return a.cell == b.cell; };
  ends.erase(std::unique(ends.begin(), ends.end(), same_cell), ends.end());
}

Goals::Goals(const Graph& graph, std::span<const Cell> cells, Wanted wanted) : wanted_(wanted) {
  for (const Cell cell : cells) {
    if (!graph.is_open(cell)) continue;
    list_.push_back({cell, infinity});
    box_.include(cell);
  }
  sort_ends(list_);
  reset();
}

Goals::Goals(const Graph& graph, std::span<const std::span<const Cell>> groups)
    : best_of_groups_(groups.size()), wanted_(Wanted::every) {
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const std::size_t before = members_.size();
    for (const Cell cell : groups[group]) {
      if (graph.is_open(cell)) members_.emplace_back(cell, group);
    }
    open_groups_ += members_.size() > before ? 1 : 0;
  }
  std::sort(members_.begin(), members_.end());
  for (const auto& [cell, group] : members_) {
    list_.push_back({cell, infinity});
    box_.include(cell);
  }
  sort_ends(list_);
  reset();
}

void Goals::reset() {
  for (Source& goal : list_) goal.total = infinity;
  std::fill(best_of_groups_.begin(), best_of_groups_.end(), infinity);
  unreached_ = members_.empty() ? list_.size() : open_groups_;
  enough_ = infinity;
}

void Goals::record_in_groups(Source goal) {
  auto member =
      std::lower_bound(members_.begin(), members_.end(), std::pair(goal.cell, std::size_t{0}));
  for (; member != members_.end() && member->first == goal.cell; ++member) {
    double& best = best_of_groups_[member->second];
    const bool was_the_last = best == infinity && --unreached_ == 0;
    best = std::min(best, goal.total);
    if (!was_the_last) continue;
    enough_ = 0;
    for (const double total : best_of_groups_) {
      if (total < infinity) enough_ = std::max(enough_, total);
    }
  }
}

void Goals::record(Cell cell, double total) {
  const auto goal = first_from(list_, cell);
  if (goal == list_.end() || goal->cell != cell || total >= goal->total) return;
  if (!members_.empty()) return record_in_groups(*goal = {cell, total});
  const bool was_the_last = goal->total == infinity && --unreached_ == 0;
  goal->total = total;
  if (wanted_ == Wanted::cheapest) {
    enough_ = std::min(enough_, total);
  } else if (was_the_last) {
    enough_ = std::max_element(list_.begin(), list_.end(), is_cheaper)->total;
  }
}

double Goals::total_at(Cell cell) const { return seed_total_at(list_, cell); }

Source Goals::cheapest() const { return *std::min_element(list_.begin(), list_.end(), is_cheaper); }

Source Goals::cheapest_of(std::span<const Cell> cells) const {
  Source best{{}, infinity};
  for (const Cell cell : cells) {
    const double total = total_at(cell);
    if (std::tie(total, cell) < std::tie(best.total, best.cell)) best = {cell, total};
  }
  return best;
}

}  // namespace lowroad

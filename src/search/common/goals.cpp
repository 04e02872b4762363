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

void Goals::reset() {
  for (Source& goal : list_) goal.total = infinity;
  unreached_ = list_.size();
  enough_ = infinity;
}

void Goals::record(Cell cell, double total) {
  const auto goal = first_from(list_, cell);
  if (goal == list_.end() || goal->cell != cell || total >= goal->total) return;
  const bool was_the_last = goal->total == infinity && --unreached_ == 0;
  goal->total = total;
  if (wanted_ == Wanted::cheapest) {
    enough_ = std::min(enough_, total);
  } else if (was_the_last) {
    enough_ = std::max_element(list_.begin(), list_.end(), is_cheaper)->total;
  }
}

double Goals::total_at(Cell cell) const {
  const auto goal = first_from(list_, cell);
  return goal != list_.end() && goal->cell == cell ? goal->total : infinity;
}

Source Goals::cheapest() const { return *std::min_element(list_.begin(), list_.end(), is_cheaper); }

}  // namespace lowroad

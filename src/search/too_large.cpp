#include "search/too_large.hpp"

#include <algorithm>
#include <vector>

#include "lowroad/error.hpp"
#include "search/search.hpp"

namespace lowroad {
namespace {

// No route's total is higher.
double ceiling_of(const Ground& ground, const Task& task) {
  double dearest_seed = 0;
  for (const Source& seed : task.seeds) dearest_seed = std::max(dearest_seed, seed.total);
  return 2 * (dearest_seed + ground.dearest_arc() * static_cast<double>(ground.state_count()));
}

bool may_overflow(const Ground& ground, const Task& task) {
  return task.limit == infinity && ceiling_of(ground, task) == infinity;
}

// Totals that are finite exactly where some route leads, whatever it costs.
Pages<double> reachable_cells(const Ground& ground, const Task& task, Run& run) {
  std::vector<float> free_or_wall;
  free_or_wall.reserve(cell_count(ground.grid));
  box_of(ground.grid).for_each_cell([&](Cell cell) {
    free_or_wall.push_back(ground.is_open(cell) ? 0 : std::numeric_limits<float>::infinity());
  });
  const Ground free{GridView(free_or_wall.data(), ground.grid.rows(), ground.grid.cols()),
                    Walls(CostType::f32, {}),
                    ground.steps.with_free_turns(),
                    {0, 0, 0, true, true}};
  Task from_nothing{task.seeds};
  for (Source& seed : from_nothing.seeds) seed.total = 0;
  return Search(free, false).fill_field(from_nothing, run);
}

[[noreturn]] void refuse_overflow() {
  throw Error(Error::Kind::total_too_large, "a total is too large to hold: it passes 1.8e308");
}

}  // namespace

void refuse_inexact(const Ground& ground, double total) {
  if (total < 0x1p53 || total == infinity || !ground.is_exact()) return;
  throw Error(Error::Kind::total_too_large,
              "a total is too large to hold exactly: it reaches 2^53 (9007199254740992)");
}

void refuse_too_large_goals(const Ground& ground, const Task& task, std::span<const Cell> goals,
                            Run& run) {
  Pages<double> reachable;
  for (const Cell goal : goals) {
    const double total = task.goals.total_at(goal);
    refuse_inexact(ground, total);
    if (total < infinity || !may_overflow(ground, task)) continue;
    if (reachable.size() == 0) reachable = reachable_cells(ground, task, run);
    if (reachable[ground.index({goal, 0})] < infinity) refuse_overflow();
  }
}

void refuse_too_large_field(const Ground& ground, const Task& task, std::span<const double> totals,
                            Run& run) {
  if (ground.is_exact() && ceiling_of(ground, task) >= 0x1p53) {
    for (const double total : totals) refuse_inexact(ground, total);
  }
  refuse_overflow_in_field(ground, task, totals, run);
}

void refuse_overflow_in_field(const Ground& ground, const Task& task,
                              std::span<const double> totals, Run& run) {
  if (!may_overflow(ground, task)) return;
  const Pages<double> reachable = reachable_cells(ground, task, run);
  for (std::size_t index = 0; index < totals.size(); ++index) {
    if (totals[index] == infinity && reachable[index % reachable.size()] < infinity)
      refuse_overflow();
  }
}

}  // namespace lowroad

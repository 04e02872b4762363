#pragma once

// The queue method where every step costs the same, as in a plain maze or a game's map.
//
// The queue is then first in, first out, and a cell needs no total, only enough of its distance to
// tell it from its neighbours'. So one byte stands for both a cell's cost and its total, and the
// whole search has no branch that depends on the walls.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "platform/pages.hpp"
#include "search/common/run.hpp"
#include "search/common/task.hpp"

namespace lowroad {

class BreadthFirst {
 public:
  /// Whether the task has four moves of one whole cost, from starts with one whole total.
  static bool suits(const Graph& graph, const Task& task);

  /// Passes once over the costs.
  BreadthFirst(const Graph& graph, Run& run);

  /// Leaves the goals' totals in `task.goals`. To be called once.
  void reach_goals(Task& task, Run& run);
  /// The route that `trace_back` would give.
  [[nodiscard]] std::vector<Cell> route_to(const Task& task, Source goal, Run& run) const;

 private:
  // A mark's place. A ring of walls spares the search any bounds checks.
  using Place = std::ptrdiff_t;

  [[nodiscard]] Place offset_of(Cell step) const { return step.row * down_ + step.col * right_; }
  [[nodiscard]] Place place_of(Cell cell) const { return offset_of(cell + Cell{1, 1}); }
  [[nodiscard]] Cell cell_at(Place place) const;

  const Graph& graph_;
  /// The marks lie in the order of the costs, so one of `down_` and `right_` is 1 and one is this.
  Place pitch_;
  Place down_, right_;
  Pages<std::uint8_t> marks_;
};

}  // namespace lowroad

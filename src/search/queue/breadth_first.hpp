#pragma once

// The queue method where every step costs the same, as in a plain maze or a game's map.
//
// The queue is then first in, first out, and a cell needs no total, only enough of its distance to
// tell it from its neighbours'. So one byte stands for both a cell's cost and its total, and the
// whole search has no branch that depends on the walls.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "search/common/task.hpp"
#include "search/queue/marks.hpp"

namespace lowroad {

class BreadthFirst {
 public:
  /// Whether the task has four moves of one whole cost, from starts with one whole total.
  static bool suits(const Graph& graph, const Task& task);

  /// Passes once over the costs.
  BreadthFirst(const Graph& graph, Run& run) : graph_(graph), marks_(graph) {
    marks_.mark_open(run);
  }

  /// Leaves the goals' totals in `task.goals`. To be called once.
  void reach_goals(Task& task, Run& run);
  /// The route that `trace_back` would give.
  [[nodiscard]] std::vector<Cell> route_to(const Task& task, Source goal, Run& run) const;

 private:
  using Place = Marks::Place;

  const Graph& graph_;
  Marks marks_;
};

}  // namespace lowroad

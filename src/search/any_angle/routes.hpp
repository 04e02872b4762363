// From the totals of an any-angle search to a route: the place to start reading this folder.
//
// The search begins with `rays`, and its update is in graph/any_angle. A chain of cells is traced
// down its totals and then straightened. Those totals are never above the ones of 8 moves, so a
// route that costs no more than its goal's total is no dearer than the 8-move route either. Any
// other is compared with that route, which takes a second search.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/any_angle/rays.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// How far a search must go for the routes that cost at most `limit`. Under `Moves::any()` a route
/// may cost less than the total at its goal.
inline double limit_for_routes(const Graph& graph, double limit) {
  constexpr double margin = 1.1;
  if (!graph.steps.is_any_angle() || limit == infinity) return limit;
  return std::min(limit * margin, std::numeric_limits<double>::max());
}

/// Where a search began: the starts in reading order, and what `with_rays` made of them.
struct AnyAngleStarts {
  std::span<const Source> starts, seeds;
  std::span<const std::size_t> origins;
};

/// What is known of the way to a goal.
struct AnyAngleWay {
  /// From a seed, which may be the end of a ray.
  std::vector<Cell> traced;
  /// The search's own, at the goal.
  double total;
  /// Gives the cells of the cheapest route of 8 moves, or none.
  std::function<std::vector<Cell>()> by_steps;
};

/// There is no route if it would cost more than `limit`.
Route any_angle_route(const Graph& graph, const AnyAngleStarts& from, AnyAngleWay way, double limit,
                      Run& run);

}  // namespace lowroad

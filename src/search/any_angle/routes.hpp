// From the totals of an any-angle search to a route: the place to start reading this folder.
//
// The search begins with `rays`, and its update is in graph/any_angle. A chain of cells is traced
// down its totals and then straightened. Those totals are never above the ones of 8 moves, so a
// route that costs no more than its goal's total is no dearer than the 8-move route either. Any
// other is compared with the best route of steps, which takes a second search.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "search/any_angle/rays.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// A line can clip the corner of a dear cell, and so cost less than the total at its goal. A search
/// for the routes within a limit must therefore go past it.
enum class Margin : std::uint8_t {
  /// As far as any could need, which may be everywhere.
  sure,
  /// Enough for all but the roughest ground, for jobs whose time depends on the limit.
  usual
};

/// That is `limit` itself, except under `Moves::any()`.
double limit_for_routes(const Graph& graph, double limit, Margin margin);

/// The graph of that second search: 16 moves where a knight's step is a line that costs the same,
/// and else 8.
Graph graph_of_steps(const Graph& graph);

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
  /// Gives the cells of the cheapest route on `graph_of_steps`, or none.
  std::function<std::vector<Cell>()> by_steps;
};

/// There is no route if it would cost more than `limit`.
Route any_angle_route(const Graph& graph, const AnyAngleStarts& from, const AnyAngleWay& way,
                      double limit, Run& run);

}  // namespace lowroad

#pragma once

// Following a given route step by step, under the same rules as a search.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/graph.hpp"
#include "lowroad/route.hpp"

namespace lowroad {

/// How things stand on reaching a cell of a route.
struct Waypoint {
  double total;     ///< From a starting total of 0.
  double distance;  ///< As seen from above, times `Rules::map_unit`.
  double height;    ///< In metres; 0 without an elevation.
};

/// One for each cell of a legal route.
std::vector<Waypoint> follow_route(const GridView& grid, std::span<const Cell> cells,
                                   const Rules& rules);
/// The same on a graph that was made from `rules`.
std::vector<Waypoint> follow_route(const Graph& graph, std::span<const Cell> cells,
                                   const Rules& rules);

/// The first thing wrong with an answer, as one line; nothing if it is a legal route from a start
/// to a goal, has the total that it states, and is cheapest. Throws as `solve` does.
std::optional<std::string> first_fault(const GridView& grid, std::span<const Cell> cells,
                                       double stated_total, std::span<const Source> starts,
                                       std::span<const Cell> goals, const Rules& rules,
                                       const Options& options);

}  // namespace lowroad

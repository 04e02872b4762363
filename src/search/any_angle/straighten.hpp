// Turning a chain of cells into a few straight lines, as post-smoothing does for A* on a grid, but
// by their exact cost: a change is kept only if the route is no dearer for it.
//
// Bends are dropped, moved and added in turn. Dropping and moving each choose for the whole route
// at once, by dynamic programming, since on a lattice a bend can seldom gain by moving alone. A
// pass takes time for the route's length, and the passes are limited.
#pragma once

#include <vector>

#include "graph/graph.hpp"
#include "lowroad/route.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// `cells` are joined by lines that are allowed, and `spent` is the total on the first.
Route straightened(const Graph& graph, std::span<const Cell> cells, double spent, Run& run);

}  // namespace lowroad

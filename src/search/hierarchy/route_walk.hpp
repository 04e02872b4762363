#pragma once

#include <vector>

#include "graph/graph.hpp"

namespace lowroad {

/// Follows an unpacked route on the map as it now is, and returns its weight there. On the way it
/// brings the cells back across any wrap, and cuts out loops, which can only be of steps that weigh
/// `negligible` or less. Across more than a few such steps a hierarchy's route may wander, so the
/// result is then infinite, as it is for a route that meets a wall.
double walk_route(const Graph& graph, std::vector<Cell>& cells, double negligible);

}  // namespace lowroad

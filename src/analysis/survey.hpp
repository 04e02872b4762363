#pragma once

#include "graph/graph.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// Checks the rules and the costs, and learns what the choice of method needs.
/// Throws `Error` for rules that mean nothing, or names the first cell with a negative cost.
Graph surveyed_graph(const GridView& grid, const Rules& rules, Run& run);

}  // namespace lowroad

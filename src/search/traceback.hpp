#pragma once

// A route is read back from the totals by one fixed rule, so every method gives the same one.
//
// An arc is tight if it accounts exactly for the total at its end. From the goal, take a tight arc
// that leads to a lower total, trying the heading so far before the others. Free cells, and costs
// too small to change a total, form plateaus with no such arc, on which a greedy walk would loop:
// those are crossed breadth-first, to the nearest state that is a start or has a way down.

#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "lowroad/route.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// The cells of the route to `goal`, which was reached. `Totals` is `DenseTotals`, `TileTotals` or
/// `WindowTotals`.
template <typename Totals>
std::vector<Cell> trace_back(const Graph& graph, std::span<const Source> seeds, Totals& totals,
                             Source goal, Run& run);

}  // namespace lowroad

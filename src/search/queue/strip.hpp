#pragma once

// The queue method on a grid too thin to fill a tile, let alone a vector of them.
//
// The grid is cut into stretches that share their end lines, and only those go through a queue.
// Each is swept line by line, up and down, until nothing improves. The lowest total that wakes a
// stretch is final, so it is woken at most once for each cell of its two ends.

#include "search/common/dense_totals.hpp"
#include "search/common/run.hpp"
#include "search/common/task.hpp"

namespace lowroad {

/// Whether the grid is thin and plain, with free turns and no knights.
bool is_strip(const Graph& graph);

/// `totals` start unreached. Returns how many cells it went through.
std::size_t search_strip(const Graph& graph, Task& task, DenseTotals& totals, Run& run);

}  // namespace lowroad

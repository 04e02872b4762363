#pragma once

// Dynamic single-source shortest paths: making a field's totals right again after some cells have
// changed. It takes two passes, in the manner of Ramalingam and Reps.
//
// The first forgets each total that has lost its support: a start, or an arc from a lower total
// that is still known. What is left can only be too high. The second is Dijkstra's method from the
// forgotten states and the changed cells, which ends with the very doubles of a new search.
//
// G. Ramalingam and T. Reps, "On the computational complexity of dynamic graph problems",
// Theoretical Computer Science 158, 1996.

#include <span>
#include <vector>

#include "search/common/run.hpp"
#include "search/common/task.hpp"
#include "search/queue/arrival.hpp"

namespace lowroad {

/// Not for `Moves::any()`, where a change spreads to nearly all that lies beyond it.
/// `totals` were right for `task` before the `changed` cells took their costs in `graph`. A seed on
/// a wall may stay in the task, with an infinite total. Adds to `dirty` every state whose total
/// may have changed, or the cost of an arc into it, with repeats. Returns false, leaving the totals
/// spoilt, once it has worked on `most_states`.
bool repair_totals(const Graph& graph, const Task& task, std::span<const Cell> changed,
                   std::span<double> totals, std::size_t most_states, std::vector<State>& dirty,
                   Run& run);

/// The second pass alone, in the place of `search_by_queue`. That orders totals by their bits, and
/// this takes those below 0 too.
std::size_t search_by_heap(const Graph& graph, const Task& task, std::span<double> totals,
                           std::span<const KeyedArrival> opening, Run& run);

}  // namespace lowroad

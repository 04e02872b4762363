#pragma once

#include <vector>

#include "search/common/dense_totals.hpp"
#include "search/common/run.hpp"
#include "search/common/task.hpp"
#include "search/queue/arrival.hpp"

namespace lowroad {

/// Writes the task's seeds into `totals` and returns them as an opening for `search_by_queue`.
std::vector<KeyedArrival> plant_seeds(const Graph& graph, const Task& task, DenseTotals& totals);

/// A tuned scalar search, the fastest method where the front is thin. It carries on from `totals`,
/// in which only the states of `opening` may have arcs that improve anything; it sets their keys
/// itself. Returns how many states it expanded.
std::size_t search_by_queue(const Graph& graph, Task& task, DenseTotals& totals,
                            std::vector<KeyedArrival> opening, Run& run);

/// Searches from the seeds, in `totals` that are all unreached. Unless it finishes, they are of no
/// use.
ScoutReport scout(const Graph& graph, Task& task, DenseTotals& totals, const ScoutOrders& orders,
                  Run& run);

}  // namespace lowroad

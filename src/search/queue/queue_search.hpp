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

struct Scouting {
  bool finished;  ///< If not, `totals` is of no use.
  std::size_t expanded;
};

/// Searches from the seeds, in `totals` that are all unreached, for as long as a `ThinFront` can.
Scouting scout(const Graph& graph, Task& task, DenseTotals& totals, std::size_t grace, Run& run);

}  // namespace lowroad

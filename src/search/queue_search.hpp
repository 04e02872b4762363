#pragma once

#include <vector>

#include "search/arrival.hpp"
#include "search/dense_totals.hpp"
#include "search/run.hpp"
#include "search/task.hpp"

namespace lowroad {

/// Writes the task's seeds into `totals` and returns them as an opening for `search_by_queue`.
std::vector<KeyedArrival> plant_seeds(const Ground& ground, const Task& task, DenseTotals& totals);

/// A tuned scalar search, the fastest method where the front is thin. It carries on from `totals`,
/// in which only the states of `opening` may have arcs that improve anything; it sets their keys
/// itself. Returns how many states it expanded.
std::size_t search_by_queue(const Ground& ground, Task& task, DenseTotals& totals,
                            std::vector<KeyedArrival> opening, Run& run);

struct Scouting {
  bool finished;  ///< If not, `totals` is of no use.
  std::size_t expanded;
};

/// Searches from the seeds, in `totals` that are all unreached, for as long as a `ThinFront` can.
Scouting scout(const Ground& ground, Task& task, DenseTotals& totals, std::size_t grace, Run& run);

/// A broad front leaves the cache, and keeps many more states in order.
enum class Breadth : bool { thin, broad };

/// Roughly what the queue spends on a state, in the nanoseconds that efforts are counted in.
double queue_effort_per_state(const Steps& steps, Width width, Breadth breadth);

}  // namespace lowroad

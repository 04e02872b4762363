#pragma once

// Where the cheapest step is common, a route of the fewest steps that are all that cheap often
// exists, and nothing can beat it. A search would have to visit every route that ties with it.

#include <optional>

#include "graph/graph.hpp"
#include "lowroad/route.hpp"

namespace lowroad {

/// The route that a search would give, if it is of that kind and is found in a few times its own
/// length. Under `Moves::any()` that kind is one line over even ground. `seed` is one of a task's.
std::optional<Route> straight_route(const Graph& graph, Source seed, Cell goal);

}  // namespace lowroad

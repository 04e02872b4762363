#pragma once

#include <span>

#include "search/search.hpp"

namespace lowroad {

/// `solve` on surveyed ground, with ends that are known to be on it. `landmarks` may be null.
Route solve_on(const Graph& graph, Search& search, std::span<const Source> starts,
               std::span<const Cell> goals, double limit, const Landmarks* landmarks, Run& run);

}  // namespace lowroad

// Round a lone source the front is too curved to be interpolated, which would leave errors of 4%.
// So under `Moves::any()` each cell near one is also a seed, with the cost of the straight line.
#pragma once

#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "lowroad/route.hpp"

namespace lowroad {

/// The rays that end in a cell depend only on what lies within so many rows and columns of it.
inline constexpr int ray_margin = 65;

struct RayedSeeds {
  /// In reading order, with the lowest total at each cell.
  std::vector<Source> seeds;
  /// The place among the sources of the one that each comes from.
  std::vector<std::size_t> origins;
};

/// The `sources` that are open, and their rays. A cell has at most one ray, from the source that
/// would be cheapest on even ground. A tie goes to a cell's own source, and then to the earliest.
RayedSeeds with_rays(const Graph& graph, std::span<const Source> sources);

}  // namespace lowroad

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grid_flags.hpp"
#include "io/output.hpp"
#include "lowroad/route.hpp"

namespace lowroad::cli {

/// A field's sources, in the order of their ids, so that a tie goes to the lowest.
struct NamedSources {
  std::vector<Cell> cells;
  std::vector<std::int64_t> ids;
};

/// Gives the cells of each group the ids 1, 2, ...
NamedSources numbered_sources(const std::vector<std::vector<Cell>>& groups);

/// Reads a grid that lines up with `grid`, whose cells are ids, or else 0 or walls.
NamedSources read_sources(const std::string& path, const LoadedGrid& grid, Outputs& outputs);

}  // namespace lowroad::cli

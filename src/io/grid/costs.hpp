#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/walls.hpp"
#include "io/common/grid_file.hpp"

namespace lowroad {

/// A grid that is ready to search.
struct Costs {
  GridView view;
  std::shared_ptr<const void> owner;
  /// For `Rules::walls`.
  std::vector<ValueRange> walls;
};

/// Passes a file's values through nodata, scale and offset, the walls and the cost table, in that
/// order. It shares the file's memory unless there is a scale, an offset or a table.
Costs costs_of(const GridFile& file, const std::string& name, const ReadOptions& options);

/// The range of the costs that are not walls.
struct Census {
  double lowest = infinity;
  double highest = -infinity;
  std::size_t walls = 0;
};

Census census_of(const Costs& costs);

}  // namespace lowroad

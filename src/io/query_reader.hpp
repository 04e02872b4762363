#pragma once

#include <vector>

#include "io/input.hpp"
#include "lowroad/solver.hpp"

namespace lowroad {

struct QueryFile {
  std::vector<Query> queries;
  /// A Moving AI `.scen` file, which brings its benchmark's rules.
  bool is_scenario = false;
};

/// Reads rows of `from_row,from_col,to_row,to_col`, or a `.scen` file. Every end must be on `grid`.
QueryFile read_queries(Input& input, const GridView& grid);

}  // namespace lowroad

#pragma once

#include "io/common/grid_file.hpp"
#include "lowroad/grid.hpp"
#include "lowroad/solver.hpp"
#include "platform/files/input.hpp"

#include <vector>

namespace lowroad {

/// Reads lines of a value, a range or a character, its cost, and perhaps a label.
CostTable read_cost_table(Input& input, const Caller& caller = {});

struct Answer {
  std::vector<Cell> cells;
  double total = 0;
};

/// Reads cells such as "(0,0)" and then "Total danger = N", with any spacing and line breaks.
Answer read_answer(Input& input);

struct QueryFile {
  std::vector<Query> queries;
  /// A Moving AI `.scen` file, which brings its benchmark's rules.
  bool is_scenario = false;
};

/// Reads rows of `from_row,from_col,to_row,to_col`, or a `.scen` file. Every end must be on `grid`.
QueryFile read_queries(Input& input, const GridView& grid, const Caller& caller = {});

}  // namespace lowroad

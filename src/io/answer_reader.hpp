#pragma once

#include <vector>

#include "io/input.hpp"
#include "lowroad/grid.hpp"

namespace lowroad {

struct Answer {
  std::vector<Cell> cells;
  double total = 0;
};

/// Reads cells such as "(0,0)" and then "Total danger = N", with any spacing and line breaks.
Answer read_answer(Input& input);

}  // namespace lowroad

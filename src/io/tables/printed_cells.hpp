#pragma once

#include <string_view>
#include <vector>

#include "io/tables/printout.hpp"
#include "lowroad/grid.hpp"

namespace lowroad::printout {

struct PrintedCell {
  Cell cell;
  std::string_view text;
};

/// Every cell in brackets, or if there is none, every bare pair of whole numbers. Fails at what
/// begins like a cell and is not one.
std::vector<PrintedCell> cells_in(const Text& text);

}  // namespace lowroad::printout

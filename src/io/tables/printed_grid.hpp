#pragma once

#include <string_view>

#include "lowroad/grid.hpp"

namespace lowroad::printout {

/// The first part of `text` that is all of `grid`, row by row, with any brackets round it. Empty if
/// there is none, or the grid is one cell, which could as well be the total.
std::string_view echo_of(const GridView& grid, std::string_view text);

}  // namespace lowroad::printout

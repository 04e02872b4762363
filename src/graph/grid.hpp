#pragma once

#include <cstddef>
#include <cstdlib>
#include <string_view>

#include "lowroad/grid.hpp"

namespace lowroad {

inline std::size_t cell_count(const GridView& grid) {
  return static_cast<std::size_t>(grid.rows()) * static_cast<std::size_t>(grid.cols());
}

/// A cell's place in reading order.
inline std::size_t index_of(const GridView& grid, Cell cell) {
  return static_cast<std::size_t>(cell.row) * static_cast<std::size_t>(grid.cols()) +
         static_cast<std::size_t>(cell.col);
}

/// Whether a row's cells lie closer together in memory than a column's.
inline bool lies_by_rows(const GridView& grid) {
  return std::abs(grid.col_stride()) <= std::abs(grid.row_stride());
}

/// Whether two cells that follow each other in a route lie too far apart for any move but one round
/// the edge of the grid.
inline bool crosses_the_wrap(Cell from, Cell to) {
  return std::abs(to.col - from.col) > (std::abs(to.row - from.row) == 1 ? 2 : 1);
}

/// Throws an `Error` that begins with `what`, such as "the goal", if `cell` is off the grid.
void require_on_grid(const GridView& grid, Cell cell, std::string_view what);

}  // namespace lowroad

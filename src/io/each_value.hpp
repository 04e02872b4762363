#pragma once

#include "core/stored.hpp"

namespace lowroad {

/// Calls `action(cell, value)` for every cell in reading order, with the value in its stored type.
template <typename Action>
void each_value(const GridView& grid, Action&& action) {
  with_stored_type(grid.type(), [&]<typename T>(std::type_identity<T>) {
    for (Cell cell; cell.row < grid.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < grid.cols(); ++cell.col) {
        action(cell, read_stored<T>(address_of(grid, cell)));
      }
    }
  });
}

}  // namespace lowroad

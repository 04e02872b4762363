#pragma once

// Where to split a region. On a grid no graph partitioner is needed: some row, column, diagonal or
// breadth-first level is nearly as good, and counting the cells on each finds it.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graph/steps.hpp"

namespace lowroad {

/// A cell, and how many steps it is from the first of its region.
struct FloodedCell {
  Cell cell;
  std::int32_t level;
};

/// A family of parallel lines.
struct Axis {
  int per_row, per_col, per_level;
  /// The most lines that one step may cross.
  int reach = 0;

  [[nodiscard]] int line_of(FloodedCell at) const {
    return per_row * at.cell.row + per_col * at.cell.col + per_level * at.level;
  }
};

/// It runs between `line` and the next.
struct Cut {
  Axis axis;
  int line;
};

class CutFinder {
 public:
  CutFinder(const Steps& steps, std::int32_t cols);

  /// The cut with the fewest cells for the balance that it gives. `region` is connected, and in
  /// order of level. Nothing if it is too small to have one.
  std::optional<Cut> best_cut(std::span<const FloodedCell> region);

 private:
  std::vector<Axis> axes_;
  std::int32_t wrapped_cols_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace lowroad

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "graph/box.hpp"
#include "graph/graph.hpp"

namespace lowroad {

/// A step as offsets into the costs and the totals.
struct Stride {
  Cell offset;
  std::ptrdiff_t bytes, states;
  std::array<std::ptrdiff_t, 2> crossed;  ///< By a knight.
  double weight;
};

/// The steps of a grid, ready for an inner loop that has no bounds checks.
struct Strides {
  explicit Strides(const Graph& graph) {
    const Steps& steps = graph.steps;
    const GridView& grid = graph.grid;
    const auto bytes = [&](Cell by) {
      return by.row * grid.row_stride() + by.col * grid.col_stride();
    };
    for (int direction = 0; direction < (steps.has_knights() ? 16 : 8); ++direction) {
      const Step& step = steps.toward(direction);
      by_direction[direction] = {step.offset,
                                 bytes(step.offset),
                                 std::ptrdiff_t{step.offset.row} * grid.cols() + step.offset.col,
                                 {bytes(step.beside[0]), bytes(step.beside[1])},
                                 step.weight};
    }
    for (unsigned open = 0; open < worth_trying.size(); ++open) {
      unsigned directions = 0xFF00;
      for (unsigned side = 0; side < 4; ++side) {
        const bool is_open = (open >> side & 1U) != 0;
        const bool passes =
            diagonal_passes(graph.diagonals(), is_open, (open >> (side + 1) % 4 & 1U) != 0);
        directions |= (static_cast<unsigned>(is_open) | static_cast<unsigned>(passes) << 1U)
                      << 2 * side;
      }
      worth_trying[open] = static_cast<std::uint16_t>(directions & steps.directions());
    }
    const Cell margin{steps.reach(), steps.reach()};
    if (steps.planes() == 1) inland = {margin, box_of(grid).last - margin};
  }

  /// A bit for the direction opposite to `direction`.
  static constexpr unsigned back_from(int direction) {
    return 1U << (static_cast<unsigned>(direction) ^ 4U);
  }

  std::array<Stride, 16> by_direction;
  /// A bit for each direction worth trying, given which of the cells to the north, east, south and
  /// west are open, as bits 0 to 3. This is where the rule on diagonals is applied.
  std::array<std::uint16_t, 16> worth_trying{};
  /// The cells whose steps all stay on the grid; none if turning is priced.
  Box inland;
};

}  // namespace lowroad

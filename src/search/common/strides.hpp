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
  explicit Strides(const Graph& graph) : last(box_of(graph.grid).last) {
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
    if (steps.planes() == 1 && !steps.is_any_angle()) inland = {margin, last - margin};
  }

  /// A bit for each direction in which a step from `cell` stays on the grid.
  [[nodiscard]] unsigned staying_on_grid(Cell cell) const {
    // By the cells that there is room for, the directions that go further north, east, south and
    // west.
    static constexpr auto too_far = [] {
      std::array<std::array<unsigned, 3>, 4> directions{};
      for (unsigned direction = 0; direction < 16; ++direction) {
        const Cell by = Steps::offsets[direction];
        for (int side = 0; const int reach : {-by.row, by.col, by.row, -by.col}) {
          for (int room = 0; room < reach; ++room) directions[side][room] |= 1U << direction;
          ++side;
        }
      }
      return directions;
    }();
    const Cell room = last - cell;
    return 0xFFFFU & ~(too_far[0][std::min(cell.row, 2)] | too_far[1][std::min(room.col, 2)] |
                       too_far[2][std::min(room.row, 2)] | too_far[3][std::min(cell.col, 2)]);
  }

  /// A bit for the direction opposite to `direction`.
  static constexpr unsigned back_from(int direction) {
    return 1U << (static_cast<unsigned>(direction) ^ 4U);
  }

  Cell last;
  std::array<Stride, 16> by_direction;
  /// A bit for each direction worth trying, given which of the cells to the north, east, south and
  /// west are open, as bits 0 to 3. This is where the rule on diagonals is applied.
  std::array<std::uint16_t, 16> worth_trying{};
  /// The cells whose steps all stay on the grid; none if turning is priced, or there are triangles.
  Box inland;
};

}  // namespace lowroad

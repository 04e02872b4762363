#include "search/strides.hpp"

namespace lowroad {

Strides::Strides(const Ground& ground) {
  const Steps& steps = ground.steps;
  const GridView& grid = ground.grid;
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
          diagonal_passes(ground.diagonals(), is_open, (open >> (side + 1) % 4 & 1U) != 0);
      directions |= (static_cast<unsigned>(is_open) | static_cast<unsigned>(passes) << 1U)
                    << 2 * side;
    }
    worth_trying[open] = static_cast<std::uint16_t>(directions & steps.directions());
  }
  const Cell margin{steps.reach(), steps.reach()};
  if (steps.planes() == 1) inland = {margin, box_of(grid).last - margin};
}

}  // namespace lowroad

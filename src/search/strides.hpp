#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/ground.hpp"
#include "search/box.hpp"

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
  explicit Strides(const Ground& ground);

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

#pragma once

#include <cmath>
#include <numbers>

namespace lowroad {

/// The angle of a slope in radians, with the same bits on every system. What is not finite stays
/// so.
inline double arctangent(double slope) {
  const double size = std::abs(slope);
  if (!std::isfinite(size)) return slope;
  // The series is summed from the nearest eighth of a turn.
  constexpr double border = std::numbers::sqrt2 - 1;
  const int eighths = size <= border ? 0 : size * border <= 1 ? 1 : 2;
  const double rest = eighths == 0 ? size : eighths == 1 ? (size - 1) / (size + 1) : -1 / size;
  const double square = rest * rest;
  const double fourth = square * square;
  // Two sums, which do not wait for each other.
  double added = 0;
  double taken = 0;
  for (int power = 37; power > 0; power -= 4) {
    added = added * fourth + 1.0 / power;
    taken = taken * fourth + 1.0 / (power + 2);
  }
  return std::copysign(eighths * (std::numbers::pi / 4) + rest * (added - square * taken), slope);
}

}  // namespace lowroad

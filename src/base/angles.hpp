#pragma once

// Each system's sine and hypotenuse round in their own way. These give the same bits everywhere,
// so they are the ones for anything that reaches a result.

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lowroad {

constexpr double radians_a_degree = std::numbers::pi / 180;

struct Angle {
  double sine, cosine;
};

/// For an eighth of a turn or less, either way.
constexpr Angle small_angle(double radians) {
  const double square = radians * radians;
  double sine = 1;
  double cosine = 1;
  for (int power = 18; power > 0; power -= 2) {
    sine = 1 - sine * (square * (1.0 / (power * (power + 1))));
    cosine = 1 - cosine * (square * (1.0 / (power * (power - 1))));
  }
  return {sine * radians, cosine};
}

inline Angle angle_of(double degrees) {
  const double within_turn = std::fmod(degrees, 360);
  const double quarters = std::floor(within_turn / 90 + 0.5);
  const auto [sine, cosine] = small_angle((within_turn - 90 * quarters) * radians_a_degree);
  const double quarter = std::fmod(quarters + 4, 4);
  if (quarter == 1) return {cosine, 0 - sine};
  if (quarter == 2) return {0 - sine, -cosine};
  if (quarter == 3) return {-cosine, sine};
  return {sine, cosine};
}

inline double hypotenuse(double x, double y) {
  const double larger = std::max(std::abs(x), std::abs(y));
  if (x == 0 || y == 0) return larger;
  return larger > 1e-150 && larger < 1e150 ? std::sqrt(x * x + y * y) : std::hypot(x, y);
}

}  // namespace lowroad

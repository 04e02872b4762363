#pragma once

// A step is priced by code that is written once, for a `Number`: a double, or a vector with a step
// in each lane. It has `+`, `-`, `*`, `/`, the functions here and a constructor from a double, and
// each rounds alike in every lane and on every processor. Code on it must be inlined to run on the
// kernel's instructions.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace lowroad {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

using std::abs;
using std::max;

inline double if_less(double a, double b, double then, double otherwise) {
  return a < b ? then : otherwise;
}

/// Adding this rounds a number to a whole one, and leaves that in the lowest bits as an exponent.
inline constexpr double exponent_bias = 0x1p52 + 1023;

/// 2 to the power n, given n + `exponent_bias`. n is from 0 to 1023.
inline double power_of_two(double biased) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(biased) << 52U);
}

/// `function` of each lane.
template <typename Function>
double each(double number, const Function& function) {
  return function(number);
}

}  // namespace lowroad

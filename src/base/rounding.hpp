#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>

namespace lowroad {

/// `number` for a person to read: to `digits` figures, but with every whole one below 10^8.
inline std::string rounded_text(double number, int digits) {
  const bool is_long = std::abs(number) >= std::pow(10, digits - 1) && std::abs(number) < 1e8;
  return is_long ? fmt::format("{:.0f}", number) : fmt::format("{:.{}g}", number, digits);
}

}  // namespace lowroad

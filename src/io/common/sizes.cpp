#include "io/common/sizes.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/common/fields.hpp"

namespace lowroad {

std::uint64_t parse_size(std::string_view text) {
  text = trimmed(text);
  const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string_view unit = trimmed(text.substr(number.size()));
  const std::size_t power = std::string_view("kmgt").find(unit.empty() ? ' ' : lower(unit[0]));
  const double amount = number.empty() ? 0 : to_number(number).value_or(0);
  if (power == std::string_view::npos || !is_one_of(unit.substr(1), {"", "B", "i", "iB"}) ||
      !(amount > 0)) {
    throw Failure("expected a size with its unit, such as 500M or 2G");
  }
  const double scale = std::pow(mentions(unit, "i") ? 1024 : 1000, power + 1);
  return static_cast<std::uint64_t>(std::clamp(std::round(amount * scale), 1.0, 0x1p62));
}

}  // namespace lowroad

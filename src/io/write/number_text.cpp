#include "io/write/number_text.hpp"

#include <fmt/compile.h>

#include <cmath>

namespace lowroad {

[[gnu::flatten]] char* put_number(char* out, double number) {
  char* const end = out + longest_number;
  if (!(std::abs(number) < 0x1p62))
    return std::to_chars(out, end, number, std::chars_format::fixed).ptr;
  const auto whole = static_cast<std::int64_t>(number);
  if (static_cast<double>(whole) == number) return put_number(out, whole);
  // The two libraries agree from here up, where neither writes an exponent, and fmt is quicker.
  return std::abs(number) >= 1e-3 ? fmt::format_to(out, FMT_COMPILE("{}"), number)
                                  : std::to_chars(out, end, number).ptr;
}

char* put_number(char* out, float number) {
  if (number == std::floor(number)) return put_number(out, static_cast<double>(number));
  return std::to_chars(out, out + longest_number, number).ptr;
}

}  // namespace lowroad

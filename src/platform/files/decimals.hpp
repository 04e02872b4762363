#pragma once

#include <charconv>
#include <concepts>

namespace lowroad {

/// As `std::from_chars`, which not every standard library has for real numbers.
#ifdef __cpp_lib_to_chars
inline std::from_chars_result read_decimal(const char* first, const char* last, double& value) {
  return std::from_chars(first, last, value);
}
#else
std::from_chars_result read_decimal(const char* first, const char* last, double& value);
#endif

template <std::integral Whole>
std::from_chars_result read_decimal(const char* first, const char* last, Whole& value) {
  return std::from_chars(first, last, value);
}

}  // namespace lowroad

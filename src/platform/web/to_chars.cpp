// What old_library.hpp declares for libc++ 13.

#include <fmt/format.h>

#include <charconv>
#include <string>

#if _LIBCPP_VERSION < 14000

namespace {

std::to_chars_result put_text(char* first, char* last, std::string text) {
  // Only here does fmt write the longer form, without an exponent.
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  if (text.size() == sign + 6 && text.compare(sign, 5, "0.000") == 0)
    text = text.erase(sign, 5) + "e-04";
  if (std::ssize(text) > last - first) return {last, std::errc::value_too_large};
  return {first + text.copy(first, text.size()), std::errc()};
}

}  // namespace

std::to_chars_result std::to_chars(char* first, char* last, float number) {
  return put_text(first, last, fmt::format("{}", number));
}

std::to_chars_result std::to_chars(char* first, char* last, double number) {
  return put_text(first, last, fmt::format("{}", number));
}

std::to_chars_result std::to_chars(char* first, char* last, double number, chars_format) {
  return put_text(first, last, fmt::format("{:.0f}", number));
}

#endif

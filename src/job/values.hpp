#pragma once

// Reading the values of options. Each throws a `Failure` that says what was expected.

#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "platform/files/decimals.hpp"

namespace lowroad::job {

/// Calls `read(value)`, and puts the flag and its value before any fault.
template <typename Read>
void read_flag(const std::string& flag, const std::string& value, const Read& read) try {
  read(value);
} catch (const std::exception& error) {
  throw Failure(flag + ' ' + in_quotes(value) + ": " + error.what());
}

template <typename Number>
bool parse_all(std::string_view text, Number& number) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto [end, error] = read_decimal(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

/// A decimal whole number from `lowest` to `highest`.
inline std::int64_t parse_whole(std::string_view text, std::int64_t lowest, std::int64_t highest) {
  std::int64_t number = 0;
  if (parse_all(text, number) && number >= lowest && number <= highest) return number;
  throw Failure("expected a whole number from " + std::to_string(lowest) + " to " +
                std::to_string(highest));
}

inline int parse_int(std::string_view text, int lowest, int highest) {
  return static_cast<int>(parse_whole(text, lowest, highest));
}

/// A file's name, which may not be empty.
inline std::string parse_path(std::string_view text) {
  if (text.empty()) throw Failure("it must not be empty");
  return std::string(text);
}

/// Any number, infinite ones included, but not NaN.
inline double parse_number(std::string_view text) {
  double number = 0;
  if (parse_all(text, number) && !std::isnan(number)) return number;
  throw Failure("expected a number");
}

/// A number from 0 up, perhaps infinite.
inline double parse_amount(std::string_view text) {
  double number = 0;
  if (parse_all(text, number) && number >= 0) return number + 0.0;
  throw Failure("expected a number, 0 or more");
}

/// The one of `choices` that `text` names, in any case.
inline std::string parse_choice(std::string_view text, const std::vector<std::string>& choices) {
  for (const std::string& choice : choices) {
    if (same_word(text, choice)) return choice;
  }
  throw Failure("expected " + listed(choices, " or "));
}

/// The parts between commas, without spaces or brackets around them.
inline std::vector<std::string_view> comma_parts(std::string_view text) {
  text = trimmed(text, " ()[]");
  std::vector<std::string_view> parts;
  for (std::size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
    comma = text.find(',');
    parts.push_back(trimmed(text.substr(0, comma)));
  }
  return parts;
}

}  // namespace lowroad::job

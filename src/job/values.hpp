#pragma once

// Reading the values of options. Each throws a `Failure` that says what was expected.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lowroad::job {

/// A decimal whole number from `lowest` to `highest`.
std::int64_t parse_whole(std::string_view text, std::int64_t lowest, std::int64_t highest);

inline int parse_int(std::string_view text, int lowest, int highest) {
  return static_cast<int>(parse_whole(text, lowest, highest));
}

/// A file's name, which may not be empty.
std::string parse_path(std::string_view text);

/// Any number, infinite ones included, but not NaN.
double parse_number(std::string_view text);

/// A number from 0 up, perhaps infinite.
double parse_amount(std::string_view text);

/// The one of `choices` that `text` names, in any case.
std::string parse_choice(std::string_view text, const std::vector<std::string>& choices);

/// The parts between commas, without spaces or brackets around them.
std::vector<std::string_view> comma_parts(std::string_view text);

}  // namespace lowroad::job

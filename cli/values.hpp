#pragma once

// Reading the values of flags. Each throws a `Failure` that says what was expected.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lowroad::cli {

/// A decimal whole number from `lowest` to `highest`.
std::int64_t parse_whole(std::string_view text, std::int64_t lowest, std::int64_t highest);

/// Any number, infinite ones included, but not NaN.
double parse_number(std::string_view text);

/// A number from 0 up, perhaps infinite.
double parse_amount(std::string_view text);

/// The one of `choices` that `text` names, in any case.
std::string parse_choice(std::string_view text, const std::vector<std::string>& choices);

/// The parts between commas, without spaces or brackets around them.
std::vector<std::string_view> comma_parts(std::string_view text);

}  // namespace lowroad::cli

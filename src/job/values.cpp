#include "job/values.hpp"

#include <charconv>
#include <cmath>

#include "base/failure.hpp"
#include "base/strings.hpp"

namespace lowroad::job {
namespace {

template <typename Number>
bool parse_all(std::string_view text, Number& number) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

std::int64_t parse_whole(std::string_view text, std::int64_t lowest, std::int64_t highest) {
  std::int64_t number = 0;
  if (parse_all(text, number) && number >= lowest && number <= highest) return number;
  throw Failure("expected a whole number from " + std::to_string(lowest) + " to " +
                std::to_string(highest));
}

std::string parse_path(std::string_view text) {
  if (text.empty()) throw Failure("it must not be empty");
  return std::string(text);
}

double parse_number(std::string_view text) {
  double number = 0;
  if (parse_all(text, number) && !std::isnan(number)) return number;
  throw Failure("expected a number");
}

double parse_amount(std::string_view text) {
  double number = 0;
  if (parse_all(text, number) && number >= 0) return number + 0.0;
  throw Failure("expected a number, 0 or more");
}

std::string parse_choice(std::string_view text, const std::vector<std::string>& choices) {
  for (const std::string& choice : choices) {
    if (same_word(text, choice)) return choice;
  }
  throw Failure("expected " + listed(choices, " or "));
}

std::vector<std::string_view> comma_parts(std::string_view text) {
  text = trimmed(text, " ()[]");
  std::vector<std::string_view> parts;
  for (std::size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
    comma = text.find(',');
    parts.push_back(trimmed(text.substr(0, comma)));
  }
  return parts;
}

}  // namespace lowroad::job

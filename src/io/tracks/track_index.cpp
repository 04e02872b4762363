#include "io/tracks/track_tokens.hpp"

#include <algorithm>
#include <string>

#include "base/strings.hpp"
#include "io/common/fields.hpp"

namespace lowroad {
namespace {

// So many names leave no doubt, even where they are too long for the next row to be seen.
constexpr std::size_t names_without_a_row = 8;

bool is_corner(std::string_view cell) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"", "point", "index", "id", "Unnamed: 0"},
      [&](std::string_view name) { return same_word(trimmed(cell, "\""), name); });
}

bool are_column_names(const std::vector<std::string_view>& fields) {
  bool are_words = true;
  bool count_up = true;
  for (std::size_t column = 1; column < fields.size(); ++column) {
    are_words = are_words && !to_number(fields[column]);
    count_up = count_up && fields[column] == std::to_string(column - 1);
  }
  return fields.size() > 1 && (are_words || count_up);
}

}  // namespace

char separator_after_index(std::string_view start, bool goes_on) {
  const std::size_t corner = start.find_first_of(",;\t");
  if (corner == std::string_view::npos || !is_corner(start.substr(0, corner))) return 0;
  const char separator = start[corner];
  const auto next_row = [&] {
    const std::size_t end = start.find_first_of("\r\n");
    auto fields = fields_of(start.substr(0, end), separator);
    if (end == std::string_view::npos && goes_on && !fields.empty()) fields.pop_back();
    start.remove_prefix(std::min(start.find_first_not_of("\r\n", end), start.size()));
    return fields;
  };
  const auto names = next_row();
  const bool has_separator = contains(start.substr(0, start.find_first_of("\r\n")), separator);
  const auto row = next_row();
  const bool fits = has_separator && !row.empty()
                        ? !row.front().empty() && row.size() <= names.size()
                        : goes_on && start.empty() && names.size() >= names_without_a_row;
  return fits && are_column_names(names) ? separator : '\0';
}

}  // namespace lowroad

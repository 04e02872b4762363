#include "io/tracks/track_tokens.hpp"

#include <algorithm>
#include <string>

#include "base/strings.hpp"
#include "io/common/fields.hpp"
#include "io/common/headings.hpp"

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

/// An index under an empty corner, as pandas and R write it, or under a name that only one has.
char separator_after_corner(std::string_view start, bool goes_on) {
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

/// An index that shows itself by counting up beside the points, whatever its name.
TrackIndex index_that_counts(std::string_view start, bool goes_on) {
  if (goes_on) start = start.substr(0, start.find_last_of("\r\n") + 1);
  Lines lines(start);
  const std::string_view header = lines.next_any().value_or(Line{}).text;
  const std::size_t mark = trimmed(header).find_first_of(",;\t");
  const char separator = mark != std::string_view::npos ? trimmed(header)[mark] : ' ';
  const auto names = fields_of(header, separator);
  // Printed tables leave the corner blank.
  const bool is_aligned = separator == ' ' && names.size() == 1 && header.starts_with("  ");
  if (names.empty() || names[0].empty() || wording_of(names).numbers > 0) return {};
  const bool is_named = is_aligned || is_index_name(names[0]);
  // Names such as p0 and p1 are both those of points.
  if (!is_named && (names.size() != 2 || is_digit(names[0].back()))) return {};
  std::vector<std::string_view> index;
  bool has_points = false;
  while (const auto line = lines.next()) {
    if (is_empty_row(line->text) || line->text.starts_with('#')) continue;
    const auto row = fields_of(line->text, separator);
    if (row.empty() || row.size() > (is_aligned ? 2 : names.size()) ||
        (separator == ' ' && row.size() < 2))
      return {};
    index.push_back(row[0]);
    has_points |= row.size() > 1;
  }
  // Two words above one row are more likely a title.
  if (!has_points || !counts_up(index) || (separator == ' ' && index.size() < 2)) return {};
  return {separator, is_named ? "" : std::string(names[0])};
}

}  // namespace

TrackIndex index_of_table(std::string_view start, bool goes_on) {
  const char separator = separator_after_corner(start, goes_on);
  return separator != 0 ? TrackIndex{separator} : index_that_counts(start, goes_on);
}

}  // namespace lowroad

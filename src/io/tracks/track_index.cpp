#include "io/tracks/track_tokens.hpp"

#include <algorithm>
#include <string>

#include "base/strings.hpp"
#include "io/common/column_name.hpp"
#include "io/common/fields.hpp"
#include "io/common/headings.hpp"

namespace lowroad {
namespace {

using Fields = std::vector<std::string_view>;

// So many names leave no doubt, even where they are too long for the next row to be seen.
constexpr std::size_t names_without_a_row = 8;

bool is_corner(std::string_view cell) {
  return is_one_of(trimmed(cell, "\""), {"", "point", "index", "id", "Unnamed: 0"});
}

bool are_column_names(const Fields& fields) {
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

/// Whether a column is 0, 1, 2, ... or 1, 2, 3, ..., however its numbers are written.
bool column_counts_up(const std::vector<Fields>& rows, std::size_t column) {
  std::vector<std::string> numbers;
  numbers.reserve(rows.size());
  for (const Fields& row : rows)
    numbers.push_back(
        std::to_string(column < row.size() ? to_index(row[column]).value_or(-1) : -1));
  return counts_up(Fields(numbers.begin(), numbers.end()));
}

/// The rows under a header; none unless each has a separator and at most `width` fields.
std::vector<Fields> rows_under(Lines lines, char separator, std::size_t width) {
  std::vector<Fields> rows;
  while (const auto line = lines.next()) {
    if (is_empty_row(line->text) || contains("#`", line->text[0])) continue;
    rows.push_back(fields_of(line->text, separator));
    if (rows.back().size() > width || !contains(trimmed(line->text, " "), separator)) return {};
  }
  return rows;
}

/// An index that shows itself by counting up beside the points, whatever its name.
TrackIndex index_that_counts(std::string_view start, bool goes_on) {
  if (goes_on) start = start.substr(0, start.find_last_of("\r\n") + 1);
  Lines lines(start);
  const std::string_view header = lines.next_any().value_or(Line{}).text;
  const std::size_t mark = trimmed(header).find_first_of(",;\t");
  const char separator = mark != std::string_view::npos ? trimmed(header)[mark] : ' ';
  Fields names = fields_of(header, separator);
  // Printed tables leave the corner blank.
  if (separator == ' ' && names.size() == 1 && header.starts_with("  "))
    names.insert(names.begin(), "index");
  if (names.size() < 2 || names[0].empty() || wording_of(names).numbers > 0) return {};
  const std::vector<Fields> rows = rows_under(lines, separator, names.size());
  const auto is_index = [&](std::size_t column) {
    // Names such as p0 and p1 are both those of points, and one row shows no counting.
    const bool may_be =
        is_index_name(names[column]) || (names.size() == 2 && !is_digit(names[column].back()));
    return may_be && rows.size() > (separator != ' ' && is_index_name(names[column]) ? 0 : 1) &&
           column_counts_up(rows, column);
  };
  const bool is_last = names.size() == 2 && separator != ' ' && is_index(1) &&
                       (!is_index(0) || (is_index_name(names[1]) && !is_index_name(names[0])));
  if (!is_last && !is_index(0)) return {};
  const std::string_view name = names[is_last ? 1 : 0];
  const bool is_clear = is_index_name(name) ||
                        ColumnName(name).is({"i", "n", "t", "step", "pos", "position", "time"}) ||
                        ColumnName(names[is_last ? 0 : 1])
                            .has({"lane", "manhole", "manholes", "obstacle", "obstacles"});
  return {separator, is_last, is_clear ? "" : std::string(name)};
}

}  // namespace

TrackIndex index_of_table(std::string_view start, bool goes_on) {
  const char separator = separator_after_corner(start, goes_on);
  return separator != 0 ? TrackIndex{separator} : index_that_counts(start, goes_on);
}

}  // namespace lowroad

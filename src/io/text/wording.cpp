#include "io/text/wording.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "io/common/fields.hpp"

namespace lowroad {
namespace {

constexpr std::string_view delimiters = " \t\f\v;,|\"'";
// A line shows what it is long before this, and rows can be gigabytes.
constexpr std::size_t most_parts = 32;
constexpr std::size_t telling_size = 512;

/// Whether `line` is a wall and then two or more cells, such as `# T T` or `# # null`.
bool is_row_of_marks(std::string_view line) {
  std::size_t count = 0;
  for (std::string_view part; !(part = take_word(line, delimiters)).empty(); ++count) {
    if (!is_one_character(part) && !is_missing_mark(part)) return false;
  }
  return count > 2;
}

}  // namespace

Wording wording_of(std::string_view line, const Legend& legend) {
  Wording wording;
  line = line.substr(0, telling_size);
  for (std::size_t index = 0; index < most_parts; ++index) {
    const std::string_view part = take_word(line, delimiters);
    if (part.empty()) break;
    wording.add(part, to_cell(part) || legend.covers(part));
  }
  return wording;
}

bool is_comment(std::string_view line, const Legend& legend) {
  line = trimmed(line, " \t\"");
  if (!line.starts_with('#') || starts_with_error_value(line)) return false;
  const bool ends_in_wall = line.ends_with('#');
  line = line.substr(0, telling_size);
  if (is_row_of_marks(line)) return false;
  // An unbroken run is a row of a map, unless it is just one word.
  const std::string_view body = trimmed(line.substr(1), "# \t,;");
  const bool spaced = line.find_first_of(" \t") != std::string_view::npos;
  if (!spaced && !std::all_of(body.begin(), body.end(), is_letter)) return false;
  if (!spaced && ends_in_wall) return false;
  const Wording wording = wording_of(body, legend);
  if (spaced && wording.others > 0 && wording.cells == 0 && !wording.has_digit_first) {
    return wording.has_word || !ends_in_wall;
  }
  return wording.has_word && (wording.starts_with_other || wording.others >= wording.numbers);
}

std::string_view without_comment(std::string_view line, const Legend& legend) {
  for (std::size_t mark = line.find('#', 1); mark != std::string_view::npos;
       mark = line.find('#', mark + 1)) {
    if (!is_space(line[mark - 1]) || starts_with_error_value(line.substr(mark, 64))) continue;
    std::string_view after = line.substr(mark + 1, 64);
    const std::string_view word = take_word(after, delimiters);
    if (has_two_letters(word) && !to_cell(word) && !legend.covers(word))
      return line.substr(0, mark);
  }
  return line;
}

}  // namespace lowroad

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/common/fields.hpp"
#include "io/common/grid_file.hpp"
#include "io/common/lines.hpp"
#include "io/grid/readers.hpp"
#include "io/text/rows.hpp"

namespace lowroad {
namespace {

Shape read_header(const std::string& file, Lines& lines) {
  Shape shape;
  while (const auto line = lines.next()) {
    const auto words = fields_of(line->text, ' ', 3);
    const std::string_view key = words.empty() ? "" : words[0];
    if (same_word(key, "map")) return shape;
    if (same_word(key, "type")) continue;
    const auto side = words.size() == 2 ? to_index(words[1]) : std::nullopt;
    if (!side || *side < 0 || !(same_word(key, "height") || same_word(key, "width"))) {
      throw Failure(file, line->number,
                    in_quotes(line->text) + " is not 'height N', 'width N' or 'map'");
    }
    (same_word(key, "height") ? shape.rows : shape.cols) = static_cast<std::size_t>(*side);
  }
  throw Failure(file, "the file is cut short before the line 'map'");
}

}  // namespace

bool is_moving_ai_map(std::string_view text) {
  text = text.substr(0, 4096);
  const auto next_word = [&] { return take_word(text, " \t\r\n"); };
  if (!same_word(next_word(), "type")) return false;
  return same_word(next_word(), "octile") || same_word(next_word(), "height");
}

GridFile read_moving_ai_map(const std::string& file, std::string_view text,
                            const ReadOptions& options) {
  Lines lines(text);
  const Shape shape = read_header(file, lines);
  require_shape(file, shape.rows, shape.cols);
  const Legend legend(options, Legend::Style::moving_ai);
  Rows rows(file, legend);
  while (const auto line = lines.next()) {
    rows.add_characters(trimmed(line->text), line->number);
    if (rows.column() != shape.cols) {
      throw Failure(file, line->number,
                    "this row has " + counted(rows.column(), "cell") + ", but the width is " +
                        std::to_string(shape.cols));
    }
    rows.end_row(line->number);
  }
  if (rows.count() != shape.rows) {
    throw Failure(file, "the map has " + counted(rows.count(), "row") + ", but its height is " +
                            std::to_string(shape.rows));
  }
  GridFile grid = rows.finish("Moving AI map");
  grid.starts.clear();  // Here S is swamp.
  grid.goals.clear();
  return grid;
}

}  // namespace lowroad

#include "io/tables/printed_cells.hpp"

#include <algorithm>
#include <utility>

#include "io/common/fields.hpp"

namespace lowroad::printout {
namespace {

struct Coordinate {
  std::int32_t value = 0;
  bool is_named = false;
  bool is_column = false;
};

/// "3", "row=3", "'row': 3" or NumPy's "np.int64(3)".
std::optional<Coordinate> take_coordinate(Tokens& tokens, bool is_in_brackets) {
  Coordinate coordinate;
  const bool is_quoted = tokens.take_mark("'\"");
  if (tokens.next().is_word()) {
    coordinate.is_column = is_one_of(tokens.next().text, {"col", "column", "c"});
    coordinate.is_named =
        coordinate.is_column || is_one_of(tokens.next().text, {"row", "r", "x", "y", "i", "j"});
  }
  if (coordinate.is_named) {
    tokens.take();
    tokens.take_mark("'\"");
    tokens.take_mark("=:");
  }
  const bool is_wrapped = tokens.next().text == "np";
  if (is_wrapped) {
    tokens.take();
    if (!tokens.take_mark(".") || !tokens.take().is_word() || !tokens.take_mark("(")) return {};
  }
  if (!tokens.next().is_number()) return std::nullopt;
  const auto value = to_index(tokens.take().text);
  if (!value) return std::nullopt;
  coordinate.value = *value;
  if (is_in_brackets) tokens.take_mark(".");  // NumPy prints a whole float as "3.".
  if (is_quoted && !coordinate.is_named) tokens.take_mark("'\"");
  if (is_wrapped && !tokens.take_mark(")")) return std::nullopt;
  return coordinate;
}

Cell cell_from(Coordinate first, Coordinate second) {
  const bool is_turned = first.is_column && second.is_named && !second.is_column;
  return is_turned ? Cell{second.value, first.value} : Cell{first.value, second.value};
}

/// "(0,1)", "[0 1]", "{0, 1}", "<0,1>" or "[0][1]".
std::optional<Cell> take_bracketed(Tokens& tokens) {
  constexpr std::string_view openers = "([{<";
  constexpr std::string_view closers = ")]}>";
  if (!tokens.take_mark(openers)) return std::nullopt;
  const std::string_view closer = closers.substr(openers.find(tokens.last().mark), 1);
  const auto first = take_coordinate(tokens, true);
  if (!first) return std::nullopt;
  if (closer == "]" && tokens.take_mark("]")) {
    if (!tokens.take_mark("[")) return std::nullopt;
  } else {
    tokens.take_mark(",");
  }
  const auto second = take_coordinate(tokens, true);
  if (!second || !tokens.take_mark(closer)) return std::nullopt;
  return cell_from(*first, *second);
}

/// "0,1" or "0 1", unless they are two of a longer row of numbers.
std::optional<Cell> take_bare(Tokens& tokens) {
  const Token before = tokens.last();
  const auto first = take_coordinate(tokens, false);
  if (!first) return std::nullopt;
  // Within a line, a semicolon parts one cell from the next.
  const bool has_mark = tokens.take_mark(before.ends_line() ? ",;" : ",");
  const char mark = tokens.last().mark;
  const auto second = take_coordinate(tokens, false);
  if (!second) return std::nullopt;
  const Token& after = tokens.next();
  const bool is_in_row = has_mark ? after.mark == mark && tokens.after_next().is_number() &&
                                        touches(after, tokens.after_next())
                                  : !first->is_named && (before.is_number() || after.is_number());
  return is_in_row ? std::nullopt : std::optional(cell_from(*first, *second));
}

/// A bracket, a number and then more, unless that is a list, as in Python's "(6, [(0,0), ...".
bool begins_like_a_cell(Tokens tokens) {
  if (!tokens.take_mark("([{") || !tokens.take().is_number()) return false;
  return tokens.take_mark(",;") ? !tokens.next().is_mark("([{'\"") : tokens.next().is_number();
}

/// Drops pairs in other brackets that lie on lines before the route or after it, such as the
/// grid's.
void keep_to_usual_brackets(std::vector<PrintedCell>& cells) {
  const auto opener = [](const PrintedCell& cell) { return cell.text.front(); };
  for (const char usual : {'(', '[', '{', '<'}) {
    if (2 * std::ranges::count(cells, usual, opener) <= std::ssize(cells)) continue;
    const auto is_new_line = [&](std::size_t at) {
      return spanning(cells[at - 1].text, cells[at].text).find_first_of("\r\n") !=
             std::string_view::npos;
    };
    std::size_t end = cells.size();
    while (opener(cells[end - 1]) != usual) --end;
    if (end < cells.size() && is_new_line(end)) cells.resize(end);
    const auto first = std::ranges::find(cells, usual, opener);
    if (first != cells.begin() && is_new_line(static_cast<std::size_t>(first - cells.begin())))
      cells.erase(cells.begin(), first);
    return;
  }
}

std::vector<PrintedCell> bracketed_cells(const Text& text) {
  std::vector<PrintedCell> cells;
  std::vector<Token> spoilt;  // The first for each kind of bracket.
  bool is_a_size = false;
  for (Tokens tokens(text.all()); !tokens.next().is_end();) {
    Tokens ahead = tokens;
    const Token opener = tokens.next();
    if (const auto cell = take_bracketed(ahead)) {
      if (!std::exchange(is_a_size, false))
        cells.push_back({*cell, spanning(opener.text, ahead.last().text)});
      tokens = ahead;
      continue;
    }
    if (!opener.is_mark(":=")) is_a_size = opener.mentions_any({"size", "shape", "dimension"});
    if (begins_like_a_cell(tokens) && std::ranges::count(spoilt, opener.mark, &Token::mark) == 0) {
      spoilt.push_back(opener);
    }
    tokens.take();
  }
  keep_to_usual_brackets(cells);
  // In other brackets than the cells', it is some other list, such as the grid.
  for (const Token& opener : spoilt) {
    if (cells.empty() || cells.back().text.starts_with(opener.text)) {
      text.fail_at(opener.text, "does not start with a cell such as (0,0)");
    }
  }
  return cells;
}

std::vector<PrintedCell> bare_cells(const Text& text) {
  std::vector<PrintedCell> cells;
  for (Tokens tokens(text.all()); !tokens.next().is_end();) {
    Tokens ahead = tokens;
    if (const auto cell = take_bare(ahead)) {
      cells.push_back({*cell, spanning(tokens.next().text, ahead.last().text)});
      tokens = ahead;
    } else if (tokens.take().is_number()) {
      // No part of a row such as "1,9,1" is a cell.
      while (tokens.next().is_mark(",") && tokens.after_next().is_number()) {
        tokens.take();
        tokens.take();
      }
    }
  }
  return cells;
}

}  // namespace

std::vector<PrintedCell> cells_in(const Text& text) {
  std::vector<PrintedCell> cells = bracketed_cells(text);
  if (cells.empty()) cells = bare_cells(text);
  return cells;
}

}  // namespace lowroad::printout

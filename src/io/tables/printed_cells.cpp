#include "io/tables/printed_cells.hpp"

#include <algorithm>
#include <utility>

#include "io/common/fields.hpp"
#include "io/tables/printed_row.hpp"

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

/// "0,1" or "0 1".
std::optional<Cell> take_bare(Tokens& tokens) {
  const Token before = tokens.last();
  const auto first = take_coordinate(tokens, false);
  if (!first) return std::nullopt;
  // Within a line, a semicolon parts one cell from the next.
  const bool has_semicolon =
      tokens.take_mark(before.ends_line() ? ",;" : ",") && tokens.last().is_mark(";");
  const bool has_comma_and_space =
      tokens.last().is_mark(",") && !touches(tokens.last(), tokens.next());
  const auto second = take_coordinate(tokens, false);
  const bool goes_on =
      tokens.next().is_number() || (tokens.next().is_mark(",;") && tokens.after_next().is_number());
  if (!second || (has_semicolon && goes_on)) return std::nullopt;
  // In "6, 1. 0,0" the 1 counts a step.
  if (second->value == 1 && !before.is_mark(".") && !first->is_named &&
      tokens.next().is_mark(".") && tokens.after_next().is_number() && has_comma_and_space)
    return std::nullopt;
  return cell_from(*first, *second);
}

/// A bracket, a number and then more, unless that is a list, as in Python's "(6, [(0,0), ...".
bool begins_like_a_cell(Tokens tokens) {
  if (!tokens.take_mark("([{") || !tokens.take().is_number()) return false;
  return tokens.take_mark(",;") ? !tokens.next().is_mark("([{'\"") : tokens.next().is_number();
}

void add_bracketed(std::string_view part, PrintedCells& found) {
  bool is_a_size = false;
  for (Tokens tokens(part); !tokens.next().is_end();) {
    Tokens ahead = tokens;
    const Token opener = tokens.next();
    if (const auto cell = take_bracketed(ahead)) {
      const std::string_view text = spanning(opener.text, ahead.last().text);
      if (std::exchange(is_a_size, false))
        found.sizes.push_back(text);
      else
        found.bracketed.push_back({*cell, text});
      tokens = ahead;
      continue;
    }
    if (!opener.is_mark(":=")) is_a_size = opener.mentions_any({"size", "shape", "dimension"});
    if (begins_like_a_cell(tokens) &&
        std::ranges::count(found.spoilt, opener.mark, &Token::mark) == 0) {
      found.spoilt.push_back(opener);
    }
    tokens.take();
  }
}

void add_bare(std::string_view part, const Puzzle& puzzle, std::vector<PrintedCell>& cells) {
  for (Tokens tokens(part); !tokens.next().is_end();) {
    if (Tokens ahead = tokens; ahead.next().is_number()) {
      if (const NumberRow row(ahead); row.size() > 2) {
        for (const PrintedCell& cell : row.cells(puzzle)) cells.push_back(cell);
        tokens = ahead;
        continue;
      }
    }
    if (Tokens ahead = tokens; const auto cell = take_bare(ahead)) {
      cells.push_back({*cell, spanning(tokens.next().text, ahead.last().text)});
      tokens = ahead;
    } else {
      tokens.take();
    }
  }
}

}  // namespace

std::vector<std::string_view> parts_outside(std::string_view text,
                                            std::vector<std::string_view> taken) {
  std::erase(taken, std::string_view());
  std::ranges::sort(taken, {}, [](std::string_view part) { return part.data(); });
  std::vector<std::string_view> parts;
  const char* next = text.data();
  for (const std::string_view part : taken) {
    if (part.data() >= next) parts.push_back(text_between(next, part.data()));
    next = std::max(next, part.data() + part.size());
  }
  parts.push_back(text_between(next, text.data() + text.size()));
  return parts;
}

PrintedCells cells_in(std::string_view text, std::string_view echo, const Puzzle& puzzle) {
  PrintedCells found;
  for (const std::string_view part : parts_outside(text, {echo})) add_bracketed(part, found);
  std::vector<std::string_view> taken = found.sizes;
  taken.push_back(echo);
  for (const PrintedCell& cell : found.bracketed) taken.push_back(cell.text);
  for (const std::string_view part : parts_outside(text, std::move(taken)))
    add_bare(part, puzzle, found.bare);
  return found;
}

}  // namespace lowroad::printout

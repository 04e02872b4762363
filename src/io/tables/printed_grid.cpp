#include "io/tables/printed_grid.hpp"

#include <cmath>

#include "graph/grid.hpp"
#include "io/common/fields.hpp"
#include "io/tables/printout.hpp"

namespace lowroad::printout {
namespace {

class EchoMatcher {
 public:
  EchoMatcher(const GridView& grid, std::size_t text_size) : grid_(grid), budget_(4 * text_size) {}

  /// Takes the grid, if it is next.
  bool take_grid(Tokens& tokens) {
    for (std::int32_t row = 0; row < grid_.rows(); ++row) {
      pass_marks(tokens, true);
      if (!take_packed_row(tokens, row) && !take_row(tokens, row)) return false;
      Tokens after = tokens;
      if (after.take_mark(","); after.next().is_number()) return false;
    }
    return true;
  }

 private:
  void pass_marks(Tokens& tokens, bool with_line_ends) {
    const auto passes = [&](Token::Kind kind) {
      return kind == Token::Kind::mark || (with_line_ends && kind == Token::Kind::line_end);
    };
    while (passes(tokens.next().kind) && spend(1)) tokens.take();
  }

  /// A text of many false starts must not take quadratic time.
  bool spend(std::size_t bytes) {
    budget_ -= std::min(budget_, bytes);
    return budget_ > 0;
  }

  bool is_value(std::string_view number, Cell cell) {
    return spend(number.size()) && to_number(number) == grid_.at(cell);
  }

  /// As the dungeon's own form has it, with so many digits for each room.
  bool take_packed_row(Tokens& tokens, std::int32_t row) {
    const std::string_view digits = tokens.next().text;
    const auto cols = static_cast<std::size_t>(grid_.cols());
    if (!tokens.next().is_number() || digits.size() % cols != 0) return false;
    const std::size_t width = digits.size() / cols;
    for (std::int32_t col = 0; col < grid_.cols(); ++col) {
      if (!is_value(digits.substr(col * width, width), {row, col})) return false;
    }
    tokens.take();
    return true;
  }

  bool take_row(Tokens& tokens, std::int32_t row) {
    for (std::int32_t col = 0; col < grid_.cols(); ++col) {
      // A wall is a mark, or a word such as inf.
      const bool is_wall = !std::isfinite(grid_.at({row, col}));
      pass_marks(tokens, false);
      if (col > 0 && tokens.last().is_mark("([{<")) return false;  // That is a route.
      if (is_wall && tokens.next().is_word()) tokens.take();
      if (is_wall ? !spend(1) : !is_value(tokens.take().text, {row, col})) return false;
    }
    return true;
  }

  const GridView& grid_;
  std::size_t budget_;
};

}  // namespace

std::string_view echo_of(const GridView& grid, std::string_view text) {
  if (cell_count(grid) < 2) return {};
  EchoMatcher matcher(grid, text.size());
  std::string_view brackets;  // The first of those that have just opened.
  bool may_start = true;
  for (Tokens tokens(text); !tokens.next().is_end();) {
    if (tokens.next().is_number() && may_start) {
      if (Tokens ahead = tokens; matcher.take_grid(ahead)) {
        // The size before it may have the same numbers.
        if (Tokens again = ahead; matcher.take_grid(again)) ahead = again;
        while (ahead.next().is_mark(".)]}")) ahead.take();
        if (ahead.next().ends_line() || !brackets.empty())
          return spanning(brackets.empty() ? tokens.next().text : brackets, ahead.last().text);
      }
    }
    const Token token = tokens.take();
    may_start = !token.is_number() && (may_start || !token.is_mark(","));
    brackets = !token.is_mark("([{") ? std::string_view()
               : brackets.empty()    ? token.text
                                     : brackets;
  }
  return {};
}

}  // namespace lowroad::printout

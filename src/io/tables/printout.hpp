#pragma once

// What someone's program printed, as words, numbers and marks.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base/strings.hpp"
#include "lowroad/grid.hpp"
#include "platform/files/input.hpp"

namespace lowroad::printout {

struct Token {
  enum class Kind : std::uint8_t { word, number, mark, line_end, end };

  Kind kind = Kind::line_end;
  std::string_view text = {};
  /// A mark as ASCII, or '>' for an arrow or any other symbol beyond that.
  char mark = 0;

  [[nodiscard]] bool is_word() const { return kind == Kind::word; }
  [[nodiscard]] bool is_number() const { return kind == Kind::number; }
  [[nodiscard]] bool is_end() const { return kind == Kind::end; }
  [[nodiscard]] bool ends_line() const { return kind == Kind::line_end || is_end(); }
  [[nodiscard]] bool is_mark(std::string_view marks) const {
    return kind == Kind::mark && contains(marks, mark);
  }
  /// Whether it is a word with one of these in it, as "totalDanger" has "total".
  [[nodiscard]] bool mentions_any(std::initializer_list<std::string_view> stems) const;
};

/// Passes over spaces and a terminal's colours. A copy goes on from the same place.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { take(); }

  [[nodiscard]] const Token& next() const { return next_; }
  [[nodiscard]] Token after_next() const;
  /// The last one taken; at first, the end of a line.
  [[nodiscard]] const Token& last() const { return last_; }
  Token take();
  /// Takes the next one if it is among `marks`.
  bool take_mark(std::string_view marks);

 private:
  std::string_view rest_;
  Token next_, last_;
};

struct PrintedCell {
  Cell cell;
  std::string_view text;
};

/// Along the longer axis. Printed numbers may be too far apart for 32 bits.
inline std::int64_t cells_between(Cell from, Cell to) {
  return std::max(std::abs(std::int64_t{to.row} - from.row),
                  std::abs(std::int64_t{to.col} - from.col));
}

inline bool touches(const Token& first, const Token& second) {
  return first.text.data() + first.text.size() == second.text.data();
}

/// Takes a number, which may have commas in it, as "3,5" and "1,234,567" do.
std::string_view take_with_commas(Tokens& tokens);

/// Whether a word says that a number is about the program's run, such as its time.
bool is_about_the_run(const Token& word);

/// Whether the number after it is part of a title, as in "Lab 3".
bool numbers_the_work(const Token& word);

/// Whether it is one of the words in "np.int64(6)", which say nothing of the number.
bool is_numpy_wrapping(const Token& word);

/// A whole file, which can say where a part of it lies.
class Text {
 public:
  explicit Text(Input& input);

  [[nodiscard]] std::string_view all() const { return bytes_.view; }
  [[nodiscard]] std::size_t line_of(std::string_view part) const;
  [[noreturn]] void fail(const std::string& cause) const;
  /// "FILE: line N: 'PART' CAUSE", where the quote runs on to the end of its line.
  [[noreturn]] void fail_at(std::string_view part, const std::string& cause) const;

 private:
  std::string name_;
  Bytes bytes_;
};

}  // namespace lowroad::printout

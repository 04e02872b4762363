#pragma once

// Telling titles, column names and comments from rows. A mistyped row must never pass for one of
// them, since it would vanish and leave a grid that looks right.

#include <cstddef>
#include <string_view>

#include "io/text/legend.hpp"

namespace lowroad {

/// What the start of a line is made of, whatever separates its parts.
struct Wording {
  std::size_t cells = 0;    ///< Parts that could be cells or runs of a map's characters.
  std::size_t numbers = 0;  ///< Those of them that are numbers.
  std::size_t others = 0;
  bool starts_with_other = false;
  bool has_word = false;         ///< One of the others has two letters running.
  bool has_digit_first = false;  ///< One of the others starts like a number.
};

Wording wording_of(std::string_view line, const Legend& legend);

/// Whether `line` is a `#` followed by words, and not a row that starts with a wall.
bool is_comment(std::string_view line, const Legend& legend);

/// `line` up to a comment at its end.
std::string_view without_comment(std::string_view line, const Legend& legend);

}  // namespace lowroad

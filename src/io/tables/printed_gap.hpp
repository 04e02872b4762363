#pragma once

// The text between two printed cells.

#include <string>
#include <string_view>
#include <vector>

#include "io/tables/printout.hpp"

namespace lowroad::printout {

/// Its numbers, and its words that say more than an arrow would.
std::vector<Token> telling_tokens(std::string_view gap);

/// Those in small letters with "#" for each number, so that "Step 2:" and "Step 3:" are alike.
std::string wording_of(std::string_view gap);

struct Gap {
  explicit Gap(std::string_view text);

  /// For a joint of a route: how much of its wording belongs to the cell before it, as "cost 2"
  /// does, and not to the next, as "Step 2:" does. The others are the gaps outside the route.
  [[nodiscard]] std::size_t split_between(const Gap& before, const Gap& after) const;

  std::string wording;
  /// The wording on the line of the cell before, and on that of the cell after.
  std::string tail, label;
  bool has_line_end = false;
  /// That, or punctuation that ends a heading.
  bool has_break = false;
  /// Of the label: any word at all, one such as "from" or "goal", one such as "path", and a colon.
  bool has_word = false, names_an_end = false, names_a_route = false, has_colon = false;
};

}  // namespace lowroad::printout

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "io/common/fields.hpp"
#include "io/tables/printout.hpp"
#include "io/tables/puzzle.hpp"

namespace lowroad::printout {

/// Numbers on one line with only spaces or commas between them, such as "6 0,0 1,0".
class NumberRow {
 public:
  /// Takes them.
  explicit NumberRow(Tokens& tokens) : before_(tokens.last()) {
    numbers_.push_back(tokens.take().text);
    while (tokens.next().is_number() ||
           (tokens.next().is_mark(",") && tokens.after_next().is_number())) {
      const bool has_comma = tokens.take_mark(",");
      links_.push_back(!has_comma                              ? Link::space
                       : touches(tokens.last(), tokens.next()) ? Link::comma
                                                               : Link::comma_and_space);
      numbers_.push_back(tokens.take().text);
    }
    after_ = tokens.next();
  }

  [[nodiscard]] std::size_t size() const { return numbers_.size(); }

  /// In a row of odd length, the first number or the last is something else, such as the total.
  [[nodiscard]] std::vector<PrintedCell> cells(const Puzzle& puzzle) const {
    const bool is_odd = size() % 2 == 1;
    const bool is_flat = std::ranges::count(links_, links_[0]) == std::ssize(links_);
    const bool has_label = before_.is_word() || before_.is_mark(":=");
    const bool leads_on = before_.ends_line() && after_.kind == Token::Kind::mark;
    const bool skips_first =
        is_odd && (links_[0] == Link::comma || links_[1] == Link::comma ? links_[0] != Link::comma
                                                                        : has_label || leads_on);
    const std::vector<PrintedCell> likely = pairs_from(skips_first ? 1 : 0);
    for (const auto& pairs : {likely, is_odd ? pairs_from(skips_first ? 0 : 1) : likely}) {
      if (pairs.size() > 1 && puzzle.joins_the_ends(pairs.front().cell, pairs.back().cell))
        return pairs;
    }
    // Otherwise only its steps can tell "0 0 1 0" from a row of some table.
    const bool is_table = size() == 3 ? links_[0] == Link::comma || after_.is_mark("])}") ||
                                            (before_.ends_line() && after_.ends_line())
                                      : std::ranges::adjacent_find(likely, is_leap) != likely.end();
    if (is_flat && is_table) return {};
    return likely.empty() ? pairs_with_commas() : likely;
  }

 private:
  enum class Link : std::uint8_t { space, comma, comma_and_space };

  static bool is_leap(const PrintedCell& from, const PrintedCell& to) {
    return cells_between(from.cell, to.cell) > 2;
  }

  [[nodiscard]] std::optional<PrintedCell> pair_at(std::size_t at) const {
    const auto row = to_index(numbers_[at]);
    const auto col = to_index(numbers_[at + 1]);
    if (!row || !col) return std::nullopt;
    return PrintedCell{{*row, *col}, spanning(numbers_[at], numbers_[at + 1])};
  }

  /// None unless they are all alike.
  [[nodiscard]] std::vector<PrintedCell> pairs_from(std::size_t first) const {
    std::vector<PrintedCell> pairs;
    for (std::size_t at = first; at + 1 < size(); at += 2) {
      const auto pair = pair_at(at);
      if (!pair || (links_[at] == Link::space) != (links_[first] == Link::space)) return {};
      pairs.push_back(*pair);
    }
    return pairs;
  }

  /// As in "0,0 1 1,0 3", where each has its cost.
  [[nodiscard]] std::vector<PrintedCell> pairs_with_commas() const {
    const auto is_comma = [&](std::size_t at) {
      return at < links_.size() && links_[at] == Link::comma;
    };
    std::vector<PrintedCell> pairs;
    for (std::size_t at = 0; at < links_.size(); ++at) {
      if (!is_comma(at) || is_comma(at + 1) || (at > 0 && is_comma(at - 1))) continue;
      if (const auto pair = pair_at(at)) pairs.push_back(*pair);
    }
    return pairs;
  }

  Token before_, after_;
  std::vector<std::string_view> numbers_;
  std::vector<Link> links_;
};

}  // namespace lowroad::printout

#include "io/text/rows.hpp"

#include <charconv>

#include "io/failure.hpp"
#include "io/strings.hpp"
#include "io/utf8.hpp"

namespace lowroad {

void Rows::add_characters(std::string_view text, std::size_t line, const Legend& legend) {
  holds_costs_ = true;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const Character next = byte < 0x80 ? Character{byte, 1, true} : first_character(text);
    const std::optional<double> cost = legend.cost_of(next.code);
    if (!cost) {
      throw Failure(file_, line,
                    "cell " + std::to_string(column() + 1) + " is " +
                        in_quotes(text.substr(0, next.size)) +
                        ", which has no cost; give it one in a --costs table");
    }
    if (byte == 'S' || byte == 'E') {
      (byte == 'S' ? starts_ : goals_)
          .push_back({static_cast<std::int32_t>(count_), static_cast<std::int32_t>(column())});
    }
    cells_.add(*cost);
    text.remove_prefix(next.size);
  }
}

void Rows::end_row(std::size_t line, std::string_view advice) {
  if (count_ == 0) {
    width_ = cells_.size();
    first_line_ = line;
  } else if (column() != width_) {
    throw Failure(file_, line,
                  "this row has " + counted(column(), "cell") + ", but the first (line " +
                      std::to_string(first_line_) + ") has " + std::to_string(width_) +
                      std::string(advice));
  }
  ++count_;
}

GridFile Rows::finish(std::string format) {
  GridFile file{cells_.finish(count_, width_), std::move(format)};
  file.starts = std::move(starts_);
  file.goals = std::move(goals_);
  file.holds_costs = holds_costs_;
  return file;
}

std::string why_not_a_cell(std::string_view text) {
  if (text.empty()) return " is empty; a wall is written #";
  const std::string start = " is " + in_quotes(text);
  if (text == "...") return start + ": the grid was printed with cells left out; save it whole";
  double ignored = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), ignored);
  if (error == std::errc::result_out_of_range && end == text.data() + text.size()) {
    return start + ", which is out of the range of a double";
  }
  const bool split =
      is_digit(text.front()) && text.find_first_of(" \t;,|") != std::string_view::npos;
  return start + ", which is not a number or a wall" + (split ? "; see --separator" : "");
}

}  // namespace lowroad

#include "io/tables/readers.hpp"

#include <cmath>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/common/fields.hpp"
#include "io/common/lines.hpp"

namespace lowroad {
namespace {

// What programs print between the cells of a route.
constexpr std::string_view joints = " \t\f\v,;->[]\"";

std::optional<Cell> to_cell_place(std::string_view inside) {
  const std::size_t comma = inside.find(',');
  if (comma == std::string_view::npos || comma != inside.rfind(',')) return std::nullopt;
  const auto row = to_index(trimmed(inside.substr(0, comma)));
  const auto col = to_index(trimmed(inside.substr(comma + 1)));
  return row && col ? std::optional(Cell{*row, *col}) : std::nullopt;
}

std::optional<double> to_total(std::string_view text) {
  if (!same_word(take_word(text, " \t=:"), "total")) return std::nullopt;
  std::string_view word = take_word(text, " \t=:");
  if (same_word(word, "danger")) word = take_word(text, " \t=:");
  const auto total = to_number(trimmed(word, ",;\""));
  return total && std::isfinite(*total) && is_empty_row(text) ? total : std::nullopt;
}

}  // namespace

Answer read_answer(Input& input) {
  const Bytes bytes = plain_text(input);
  Answer answer;
  std::optional<double> total;
  for (Lines lines(bytes.view); const auto line = lines.next();) {
    const auto fail = [&](std::string_view text, std::string_view cause) {
      throw Failure(input.name(), line->number, in_quotes(text).append(cause));
    };
    std::string_view text = trimmed(line->text, joints);
    while (!total && text.starts_with('(')) {
      const std::size_t end = text.find(')');
      const auto cell =
          end != std::string_view::npos ? to_cell_place(text.substr(1, end - 1)) : std::nullopt;
      if (!cell) fail(text, " does not start with a cell such as (0,0)");
      answer.cells.push_back(cell.value_or(Cell{}));
      text = trimmed(text.substr(end + 1), joints);
    }
    if (text.empty()) continue;
    if (total) fail(text, " follows the total");
    total = to_total(text);
    if (!total) fail(text, " is neither a cell such as (0,0) nor 'Total danger = N'");
  }
  if (answer.cells.empty()) throw Failure(input.name(), "the answer is empty: it has no cells");
  if (!total) throw Failure(input.name(), "the answer has no line 'Total danger = N'");
  answer.total = *total;
  return answer;
}

}  // namespace lowroad

// The route is all the cells in a text, provided that the same thing stands between each and the
// next. Its total is somewhere outside it.

#include "io/tables/readers.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "io/tables/printed_cells.hpp"
#include "io/tables/printed_total.hpp"

namespace lowroad {
namespace {

using printout::PrintedCell;

std::string_view gap_between(std::string_view first, std::string_view second) {
  return text_between(first.data() + first.size(), second.data());
}

/// The words between two cells that say more than an arrow would, with "#" for each number.
std::string words_in_gap(std::string_view gap) {
  std::string wording;
  for (printout::Tokens tokens(gap); !tokens.next().is_end();) {
    const printout::Token token = tokens.take();
    if (token.is_number()) wording += '#';
    if (token.is_word() && !is_one_of(token.text, {"to", "then", "and", "up", "down", "left",
                                                   "right", "north", "south", "east", "west", "u",
                                                   "d", "l", "r", "start", "goal", "end"})) {
      wording += token.text;
    }
  }
  return wording;
}

/// Whether a cell stands by itself after a word, as both do in "from (0,0) to (2,2):".
bool is_singled_out(const printout::Text& text, std::span<const PrintedCell> cells,
                    std::size_t at) {
  const std::string_view all = text.all();
  const std::string_view before =
      gap_between(at > 0 ? cells[at - 1].text : all.substr(0, 0), cells[at].text);
  if (std::ranges::none_of(before.substr(before.find_last_of("\r\n") + 1), is_letter)) return false;
  if (at + 1 == cells.size()) return true;
  return std::ranges::any_of(gap_between(cells[at].text, cells[at + 1].text), [](char letter) {
    return is_letter(letter) || contains(":\r\n", letter);
  });
}

/// `cells` without those that only name the route's ends, before it or after it.
std::span<const PrintedCell> without_named_ends(const printout::Text& text,
                                                std::span<const PrintedCell> cells) {
  std::size_t first = 0;
  std::size_t end = cells.size();
  while (first < end && is_singled_out(text, cells, first)) ++first;
  while (first < end && is_singled_out(text, cells, end - 1)) --end;
  if (first == end) return cells;
  // The route's own first cell may follow a label too.
  const auto names_an_end = [&](const PrintedCell& named) {
    return named.cell == cells[first].cell || named.cell == cells[end - 1].cell;
  };
  if (first > 0 && !names_an_end(cells[first - 1])) --first;
  if (end < cells.size() && !names_an_end(cells[end])) ++end;
  const bool may_drop = std::ranges::all_of(cells.first(first), names_an_end) &&
                        std::ranges::all_of(cells.subspan(end), names_an_end);
  return may_drop ? cells.subspan(first, end - first) : cells;
}

/// What stands between each cell and the next. Fails if that is not always the same.
std::string joint_of(const printout::Text& text, std::span<const PrintedCell> route) {
  const auto wording_before = [&](std::size_t at) {
    return words_in_gap(gap_between(route[at - 1].text, route[at].text));
  };
  // Words between two cells alone set no pattern.
  std::string joint = route.size() > 2 ? wording_before(1) : "";
  for (std::size_t at = 1; at < route.size(); ++at) {
    const std::string wording = wording_before(at);
    if (same_word(wording, joint)) continue;
    text.fail_at(route[wording.empty() ? 1 : at].text,
                 "is parted from the cells before it by other text, so the route is unclear");
  }
  return joint;
}

/// `part` of `text`, widened to whole lines.
std::string_view whole_lines(std::string_view text, std::string_view part) {
  const auto start = static_cast<std::size_t>(part.data() - text.data());
  const std::size_t first = text.substr(0, start).find_last_of("\r\n") + 1;
  return text.substr(first, text.find_first_of("\r\n", start + part.size()) - first);
}

/// The text around the cells, where the total may be.
std::vector<std::string_view> parts_around(std::string_view text,
                                           std::span<const PrintedCell> cells,
                                           std::string_view route) {
  std::vector<std::string_view> parts;
  std::string_view passed = text.substr(0, 0);
  const auto pass = [&](std::string_view taken) {
    if (taken.data() < passed.data() + passed.size()) return;
    parts.push_back(gap_between(passed, taken));
    passed = taken;
  };
  for (const PrintedCell& cell : cells) {
    if (cell.text.data() >= route.data()) pass(route);
    pass(cell.text);
  }
  pass(text.substr(text.size()));
  return parts;
}

[[noreturn]] void fail_without_cells(const printout::Text& text) {
  const std::string_view said = trimmed(text.all(), " \t\r\n\f\v,;[]\"");
  if (said.empty()) text.fail("the answer is empty: it has no cells");
  text.fail_at(said, "is not a route: the answer has no cell such as (0,0)");
}

}  // namespace

Answer read_answer(Input& input) {
  const printout::Text text(input);
  const std::vector<PrintedCell> cells = printout::cells_in(text);
  if (cells.empty()) fail_without_cells(text);
  const std::span<const PrintedCell> route = without_named_ends(text, cells);
  std::string_view route_text = spanning(route.front().text, route.back().text);
  // If each cell has a number beside it, such as its cost, so have the first and the last.
  if (contains(joint_of(text, route), '#')) route_text = whole_lines(text.all(), route_text);
  const auto total = printout::total_in(text, parts_around(text.all(), cells, route_text));
  Answer answer{{}, total.value, total.if_grouped, is_digit(route.front().text.front())};
  answer.cells.reserve(route.size());
  for (const PrintedCell& printed : route) answer.cells.push_back(printed.cell);
  return answer;
}

}  // namespace lowroad

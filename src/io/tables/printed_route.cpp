#include "io/tables/printed_route.hpp"

#include <algorithm>
#include <set>

#include "io/tables/printed_gap.hpp"

namespace lowroad::printout {
namespace {

/// The route's text. If each cell has words beside it, such as its step or its cost, so have the
/// first and the last.
std::string_view with_captions(std::span<const PrintedCell> route, std::string_view text) {
  std::string_view whole = spanning(route.front().text, route.back().text);
  if (route.size() < 2) return whole;
  const Gap joint(text_before(route, 1, text));
  if (joint.wording.empty()) return whole;
  const std::string_view before = text_before(route, 0, text);
  const std::string_view after = text_before(route, route.size(), text);
  const Gap outside[]{Gap(before), Gap(after)};
  const std::size_t split = joint.split_between(outside[0], outside[1]);
  const std::string tail = joint.wording.substr(0, split);
  const std::string label = joint.wording.substr(split);
  const auto words_in = [](const std::string& wording) {
    return static_cast<std::size_t>(std::ranges::count(wording, ' '));
  };
  if (!label.empty() && outside[0].label.ends_with(label)) {
    const std::vector<Token> lead = telling_tokens(before);
    whole = spanning(lead[lead.size() - words_in(label)].text, whole);
  }
  if (!tail.empty() && outside[1].tail.starts_with(tail))
    whole = spanning(whole, telling_tokens(after)[words_in(tail) - 1].text);
  return whole;
}

void require_one_piece(const Text& text, std::span<const PrintedCell> route) {
  const auto wording_before = [&](std::size_t at) {
    return wording_of(text_before(route, at, text.all()));
  };
  std::string joint = route.size() > 1 ? wording_before(1) : "";
  // Words between two cells alone set a pattern only if they are beside the other cell too.
  if (route.size() == 2 &&
      with_captions(route, text.all()).size() == spanning(route[0].text, route[1].text).size())
    joint.clear();
  for (std::size_t at = 1; at < route.size(); ++at) {
    const std::string wording = wording_before(at);
    if (wording == joint) continue;
    text.fail_at(route[wording.empty() ? 1 : at].text,
                 "is parted from the cells before it by other text, so the route is unclear");
  }
}

constexpr const char* spoilt_cell = "does not start with a cell such as (0,0)";

}  // namespace

RouteFinder::RouteFinder(const Text& text, std::string_view echo, const Puzzle& puzzle)
    : text_(text), echo_(echo), puzzle_(puzzle), cells_(cells_in(text.all(), echo, puzzle)) {
  find_ends();
  if (!cells_.bracketed.empty() || !cells_.bare.empty()) return;
  if (!cells_.spoilt.empty()) text.fail_at(cells_.spoilt.front().text, spoilt_cell);
  const std::string_view said = trimmed(text.all(), " \t\r\n\f\v,;[]\"");
  if (said.empty()) text.fail("the answer is empty: it has no cells");
  text.fail_at(said, "is not a route: the answer has no cell such as (0,0)");
}

void RouteFinder::find_ends() {
  std::set<Cell> outer{{0, 0}};
  if (puzzle_.grid) outer.insert({puzzle_.grid->rows() - 1, puzzle_.grid->cols() - 1});
  for (const std::vector<PrintedCell>* const cells : {&cells_.bracketed, &cells_.bare}) {
    for (std::size_t at = 0; at < std::min(cells->size(), most_cells_apart + 1); ++at)
      outer.insert({(*cells)[at].cell, (*cells)[cells->size() - 1 - at].cell});
  }
  for (const Cell one : outer) {
    const auto is_other_end = [&](Cell other) {
      return puzzle_.joins_the_ends(one, other) || puzzle_.joins_the_ends(other, one);
    };
    if (std::ranges::any_of(outer, is_other_end)) ends_.push_back(one);
  }
}

bool RouteFinder::is_end(Cell cell) const { return std::ranges::find(ends_, cell) != ends_.end(); }

/// Without pairs in other brackets on lines before the route or after it.
std::span<const PrintedCell> RouteFinder::in_usual_brackets() const {
  std::span<const PrintedCell> cells = cells_.bracketed;
  const auto is_on_the_way = [&](const PrintedCell& one) { return !is_end(one.cell); };
  const auto is_new_line = [&](std::size_t at) {
    return text_before(cells, at, text_.all()).find_first_of("\r\n") != std::string_view::npos;
  };
  for (const char usual : {'(', '[', '{', '<'}) {
    const auto is_usual = [&](const PrintedCell& one) { return one.text.front() == usual; };
    const auto counts = [&](const PrintedCell& one) { return is_usual(one) && is_on_the_way(one); };
    if (2 * std::ranges::count_if(cells, counts) <= std::ranges::count_if(cells, is_on_the_way))
      continue;
    std::size_t end = cells.size();
    while (!is_usual(cells[end - 1])) --end;
    if (end < cells.size() && is_new_line(end)) cells = cells.first(end);
    const auto first =
        static_cast<std::size_t>(std::ranges::find_if(cells, is_usual) - cells.begin());
    return first > 0 && is_new_line(first) ? cells.subspan(first) : cells;
  }
  return cells;
}

/// Whether the cells in brackets may all be just its ends and the grid's size.
bool RouteFinder::may_be_bare() const {
  if (cells_.bare.empty() || cells_.bracketed.size() > 2 * most_cells_apart) return false;
  std::set<Cell> named;
  for (const PrintedCell& one : cells_.bracketed) {
    if (is_size_of(puzzle_, one.cell)) continue;
    if (!is_end(one.cell) && std::ranges::count(cells_.bare, one.cell, &PrintedCell::cell) == 0)
      return false;
    named.insert(one.cell);
  }
  return named.size() <= 2;
}

std::vector<PrintedRoute> RouteFinder::routes() const {
  std::vector<PrintedRoute> routes;
  if (!cells_.bracketed.empty())
    routes = runs_among(in_usual_brackets(), text_.all(), puzzle_, ends_);
  if (may_be_bare()) {
    const std::vector<PrintedRoute> bare = runs_among(cells_.bare, text_.all(), puzzle_, ends_);
    const auto is_on_grid = [&](const PrintedCell& one) {
      return !puzzle_.grid || puzzle_.grid->contains(one.cell);
    };
    if (routes.empty() || std::ranges::any_of(cells_.bare, is_on_grid))
      routes.insert(cells_.bare.size() > 1 ? routes.begin() : routes.end(), bare.begin(),
                    bare.end());
  }
  if (!std::ranges::all_of(routes, &PrintedRoute::is_only_named_ends))
    std::erase_if(routes, [](const PrintedRoute& route) { return route.is_only_named_ends; });
  return routes;
}

std::vector<std::string_view> RouteFinder::text_around(const PrintedRoute& route) const {
  // In other brackets than the cells', it is some other list.
  const PrintedCell& first = route.cells.front();
  for (const Token& opener : cells_.spoilt) {
    if (!is_bracketed(first) || first.text.starts_with(opener.text))
      text_.fail_at(opener.text, spoilt_cell);
  }
  require_one_piece(text_, route.cells);
  std::vector<std::string_view> taken = cells_.sizes;
  taken.insert(taken.end(), {echo_, with_captions(route.cells, text_.all())});
  for (const PrintedCell& one : cells_.bracketed) taken.push_back(one.text);
  // A bare pair could also be a total with a comma in it.
  const std::span<const PrintedCell> bare = cells_.bare;
  const auto is_an_end = [&](std::size_t at) {
    return at < bare.size() && (is_end(bare[at].cell) || bare[at].cell == first.cell ||
                                bare[at].cell == route.cells.back().cell);
  };
  for (std::size_t at = 0; at < bare.size(); ++at) {
    if (!is_an_end(at) && !is_size_of(puzzle_, bare[at].cell)) continue;
    const Gap gap(text_before(bare, at, text_.all()));
    const bool is_paired = is_an_end(at) && (is_an_end(at + 1) || (at > 0 && is_an_end(at - 1)));
    if (gap.names_an_end || gap.label.empty() || is_paired || !contains(bare[at].text, ','))
      taken.push_back(bare[at].text);
  }
  return parts_outside(text_.all(), std::move(taken));
}

}  // namespace lowroad::printout

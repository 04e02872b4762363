#include "end_flags.hpp"

#include <cmath>
#include <limits>

#include "core/words.hpp"
#include "io/failure.hpp"
#include "io/strings.hpp"
#include "values.hpp"

namespace lowroad::cli {
namespace {

std::variant<Cell, Edge, Point> parse_end(const std::string& text) try {
  if (!text.empty() && is_letter(text[0])) return parse_edge(text);
  const auto parts = comma_parts(text);
  const auto index = [&](std::size_t part) {
    return static_cast<std::int32_t>(parse_whole(parts.at(part), 0, GridView::max_side));
  };
  if (parts.size() > 2) throw Failure("too many parts");
  return Cell{index(0), index(1)};
} catch (const std::exception&) {
  throw Failure("expected ROW,COL counted from 0, or top, bottom, left or right");
}

Point parse_point(const std::string& text) {
  const auto parts = comma_parts(text);
  if (parts.size() != 2) throw Failure("expected X,Y");
  return {parse_number(parts[0]), parse_number(parts[1])};
}

std::string ends_text(const std::vector<Cell>& cells, const std::string& noun,
                      const char* several) {
  return cells.size() == 1 ? "the " + noun + ' ' + to_text(cells[0]) : several + (' ' + noun);
}

}  // namespace

void EndFlags::declare(Flags& flags) {
  const bool start = side_ == Side::start;
  flags.group("Ends");
  flags.repeated(flag(), "CELL",
                 std::string("ROW,COL, or top, bottom, left or right; repeatable (default: ") +
                     (start ? "S, else the top left)" : "E, else the bottom right)"),
                 [this](const std::string& text) { ends_.push_back(parse_end(text)); });
  flags.repeated(flag() + "-xy", "X,Y", "The same, in a georeferenced raster's coordinates",
                 [this](const std::string& text) { ends_.emplace_back(parse_point(text)); });
}

Cell EndFlags::cell_at(Point point, const LoadedGrid& grid) const {
  const auto& place = grid.file.georeference;
  if (!place)
    throw Failure(grid.name,
                  "it is not georeferenced, so use " + flag() + " ROW,COL, not " + flag() + "-xy");
  if (const auto cell = place->cell_at(point, grid.costs.view)) return *cell;
  const bool swapped = place->cell_at({point.y, point.x}, grid.costs.view).has_value();
  throw Failure(grid.name, flag() + "-xy " + to_text(point.x) + ',' + to_text(point.y) +
                               " is outside the raster, which has " +
                               place->extent_of(grid.costs.view) +
                               (swapped ? "; x (east) comes first" : ""));
}

std::vector<Cell> EndFlags::cells_of(const End& end, const LoadedGrid& grid) const {
  const GridView& view = grid.costs.view;
  if (const auto* const edge = std::get_if<Edge>(&end)) return edge_cells(view, *edge);
  if (const auto* const point = std::get_if<Point>(&end)) return {cell_at(*point, grid)};
  const Cell cell = std::get<Cell>(end);
  if (view.contains(cell)) return {cell};
  throw Failure(grid.name,
                flag() + ' ' + to_text(cell) + " is off the grid, whose rows are 0 to " +
                    std::to_string(view.rows() - 1) + " and columns 0 to " +
                    std::to_string(view.cols() - 1) +
                    (view.contains({cell.col, cell.row}) ? "; the row comes first"
                     : grid.file.georeference ? "; for map coordinates, use " + flag() + "-xy"
                                              : ""));
}

std::vector<std::vector<Cell>> EndFlags::groups_on(const LoadedGrid& grid) const {
  std::vector<std::vector<Cell>> groups;
  groups.reserve(ends_.size());
  for (const End& end : ends_) groups.push_back(cells_of(end, grid));
  if (!groups.empty()) return groups;
  const bool start = side_ == Side::start;
  for (const Cell cell : start ? grid.file.starts : grid.file.goals) groups.push_back({cell});
  if (!groups.empty()) return groups;
  return {{start ? Cell{0, 0} : Cell{grid.costs.view.rows() - 1, grid.costs.view.cols() - 1}}};
}

std::vector<Cell> EndFlags::cells_on(const LoadedGrid& grid) const {
  std::vector<Cell> cells;
  for (const auto& group : groups_on(grid)) cells.insert(cells.end(), group.begin(), group.end());
  return cells;
}

std::vector<Source> as_sources(const std::vector<Cell>& cells) {
  std::vector<Source> sources;
  sources.reserve(cells.size());
  for (const Cell cell : cells) sources.push_back({cell});
  return sources;
}

std::string why_no_route(Outcome outcome, const std::vector<Cell>& starts,
                         const std::vector<Cell>& goals, const Rules& rules) {
  if (outcome == Outcome::start_on_wall) {
    return "no route: " + ends_text(starts, "start", "every") + " is on a wall; see --from";
  }
  if (outcome == Outcome::goal_on_wall) {
    return "no route: " + ends_text(goals, "goal", "every") + " is on a wall; see --to";
  }
  return "no route from " + ends_text(starts, "start", "any") + " to " +
         ends_text(goals, "goal", "any") +
         (std::isfinite(rules.max_cost)
              ? " within --max-cost " + to_text(rules.max_cost)
              : ": walls or the moves (" + rules.moves.name() + ") cut it off");
}

}  // namespace lowroad::cli

#include "io/write/route_writers.hpp"

#include <fmt/format.h>

#include "base/strings.hpp"
#include "graph/grid.hpp"
#include "graph/rules.hpp"
#include "graph/words.hpp"
#include "io/write/number_text.hpp"

namespace lowroad {
namespace {

// Every word here is lowroad's own, so none needs escaping.
std::string json_word(std::string_view text) { return fmt::format("\"{}\"", text); }

std::string json_number(double number) { return std::isfinite(number) ? to_text(number) : "null"; }

std::string json_pair(double first, double second) {
  return fmt::format("[{},{}]", json_number(first), json_number(second));
}

// With the comma before it.
std::string member(std::string_view name, const std::string& value) {
  return fmt::format(",{}:{}", json_word(name), value);
}

std::string rules_as_json(const Rules& rules) {
  const std::string moves = rules.moves.name();
  const CellSize size = rules.cell_size;
  std::string json = R"({"moves":)" + (is_digit(moves.front()) ? moves : json_word(moves));
  json += member("model", json_word(name_of(model_of(rules))));
  json += member("diagonals", json_word(name_of(rules.diagonals)));
  json +=
      member("cell_size", rules.row_lengths.empty() ? json_pair(size.height, size.width) : "null");
  json += member("max_cost", json_number(rules.max_cost));
  json += member("turn_cost", json_number(rules.turn_cost));
  json += member("facing", rules.facing ? json_word(name_of(*rules.facing)) : "null");
  if (rules.radius > 0) json += member("radius", json_number(rules.radius));
  if (rules.wrap) json += member("wrap", "true");
  if (rules.unit) json += member("unit", json_word(name_of(*rules.unit)));
  if (rules.elevation) {
    json += member("z_factor", json_number(rules.z_factor));
    json += member("slope", json_word(name_of(rules.slope)));
    json += member("max_slope", json_pair(rules.max_slope.up, rules.max_slope.down));
  }
  return json + '}';
}

void list_cells(NumberText& text, std::span<const Cell> cells, RouteStyle style,
                std::string_view opening, std::string_view between) {
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (style.waypoints_only && !is_waypoint(cells, at)) continue;
    text << (at == 0 ? opening : between) << cells[at].row << "," << cells[at].col;
  }
}

}  // namespace

void write_route_text(Output& output, const Route& route, RouteStyle style) {
  NumberText text(output);
  list_cells(text, route.cells, style, "(", ") (");
  text << ")\nTotal danger = " << route.total << "\n";
  text.flush();
}

std::pair<double, double> climb_and_descent(std::span<const Waypoint> waypoints) {
  double climb = 0;
  double descent = 0;
  for (std::size_t at = 1; at < waypoints.size(); ++at) {
    const double rise = waypoints[at].height - waypoints[at - 1].height;
    (rise > 0 ? climb : descent) += std::abs(rise);
  }
  return {climb, descent};
}

std::string facts_as_json(const SolvedRoute& solved) {
  const Rules& rules = solved.rules;
  std::string json = member("length", json_number(solved.waypoints.back().distance));
  if (const auto reached = solved.style.reached)
    json += member("reached", *reached ? "true" : "false");
  if (rules.unit || rules.slope == Slope::naismith) {
    json += member("unit", json_word(rules.unit ? "minutes" : "seconds"));
  }
  if (rules.elevation) {
    const auto [climb, descent] = climb_and_descent(solved.waypoints);
    json += member("climb", json_number(climb)) + member("descent", json_number(descent));
  }
  return json + member("rules", rules_as_json(rules));
}

void write_route_json(Output& output, const SolvedRoute& solved) {
  output.write(fmt::format(R"({{"version":1,"total":{}{},"route":[)", to_text(solved.route.total),
                           facts_as_json(solved)));
  NumberText text(output);
  list_cells(text, solved.route.cells, solved.style, "[", "],[");
  text << "]]}\n";
  text.flush();
}

void write_route_csv(Output& output, const SolvedRoute& solved, bool with_distance) {
  const std::vector<Cell>& cells = solved.route.cells;
  NumberText text(output);
  text << "row,col,cost,total" << (solved.georeference ? ",x,y" : "")
       << (with_distance ? ",distance" : "") << (solved.rules.elevation ? ",elevation\n" : "\n");
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (solved.style.waypoints_only && !is_waypoint(cells, index)) continue;
    const Cell cell = cells[index];
    const Waypoint& waypoint = solved.waypoints[index];
    text << cell.row << "," << cell.col << "," << solved.grid.at(cell) << ",";
    // Its own sum may differ from the stated total by rounding.
    text << (index + 1 == cells.size() ? solved.route.total : waypoint.total);
    if (solved.georeference) {
      const Point centre = solved.georeference->centre_of(cell);
      text << "," << centre.x << "," << centre.y;
    }
    if (with_distance) text << "," << waypoint.distance;
    if (solved.rules.elevation) text << "," << waypoint.height;
    text << "\n";
  }
  text.flush();
}

}  // namespace lowroad

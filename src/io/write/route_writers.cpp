#include "io/write/route_writers.hpp"

#include <fmt/format.h>

#include "analysis/check.hpp"
#include "base/strings.hpp"
#include "graph/rules.hpp"
#include "graph/words.hpp"
#include "io/write/number_text.hpp"

namespace lowroad {

void write_route_text(Output& output, const Route& route) {
  NumberText text(output);
  std::string_view opening = "(";
  for (const Cell cell : route.cells) {
    text << opening << cell.row << "," << cell.col;
    opening = ") (";
  }
  text << ")\nTotal danger = " << route.total << "\n";
  text.flush();
}

// Every word here is lowroad's own, so none needs escaping.
std::string rules_as_json(const Rules& rules) {
  const auto word = [](std::string_view text) { return fmt::format("\"{}\"", text); };
  const std::string moves = rules.moves.name();
  return fmt::format(R"({{"moves":{},"model":{},"diagonals":{},"cell_size":[{},{}],"max_cost":{},)"
                     R"("turn_cost":{},"facing":{}}})",
                     is_digit(moves.front()) ? moves : word(moves), word(name_of(model_of(rules))),
                     word(name_of(rules.diagonals)), to_text(rules.cell_size.height),
                     to_text(rules.cell_size.width),
                     std::isfinite(rules.max_cost) ? to_text(rules.max_cost) : "null",
                     to_text(rules.turn_cost),
                     rules.facing ? word(name_of(*rules.facing)) : "null");
}

void write_route_json(Output& output, const SolvedRoute& solved) {
  output.write(fmt::format(R"({{"version":1,"total":{},"rules":{},"route":[)",
                           to_text(solved.route.total), rules_as_json(solved.rules)));
  NumberText text(output);
  std::string_view opening = "[";
  for (const Cell cell : solved.route.cells) {
    text << opening << cell.row << "," << cell.col;
    opening = "],[";
  }
  text << "]]}\n";
  text.flush();
}

void write_route_csv(Output& output, const SolvedRoute& solved) {
  const std::vector<Cell>& cells = solved.route.cells;
  const std::vector<double> totals = running_totals(solved.grid, cells, solved.rules);
  NumberText text(output);
  text << (solved.georeference ? "row,col,cost,total,x,y\n" : "row,col,cost,total\n");
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Cell cell = cells[index];
    text << cell.row << "," << cell.col << "," << solved.grid.at(cell) << "," << totals[index];
    if (solved.georeference) {
      const Point centre = solved.georeference->centre_of(cell);
      text << "," << centre.x << "," << centre.y;
    }
    text << "\n";
  }
  text.flush();
}

}  // namespace lowroad

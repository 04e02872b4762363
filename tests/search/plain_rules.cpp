#include "plain_rules.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

#include "graph/rules.hpp"
#include "scenario.hpp"

namespace lowroad::test {
namespace {

constexpr int any_heading = 8;

double cost_at(const GridView& grid, const Rules& rules, Cell cell) {
  const double value = grid.contains(cell) ? grid.at(cell) : inf;
  const auto holds_it = [&](ValueRange wall) { return wall.low <= value && value <= wall.high; };
  return std::isnan(value) || std::any_of(rules.walls.begin(), rules.walls.end(), holds_it) ? inf
                                                                                            : value;
}

int heading_of(Cell from, Cell to) {
  const double eighths = std::atan2(to.col - from.col, from.row - to.row) / std::atan(1);
  return static_cast<int>(std::lround(eighths) + 8) % 8;
}

double turn_price(const Rules& rules, int from, int to) {
  const int eighths = std::abs(from - to);
  return from == any_heading ? 0 : rules.turn_cost * std::min(eighths, 8 - eighths) / 2;
}

int first_heading(const Rules& rules) {
  return rules.facing ? static_cast<int>(*rules.facing) : any_heading;
}

double first_total(const GridView& grid, const Rules& rules, Source start) {
  const double cost = cost_at(grid, rules, start.cell);
  return start.total + (model_of(rules) == Model::cells || cost == inf ? cost : 0);
}

}  // namespace

double plain_step_cost(const GridView& grid, const Rules& rules, Cell from, Cell to) {
  const auto cost = [&](int row, int col) { return cost_at(grid, rules, {row, col}); };
  const int rows = std::abs(to.row - from.row);
  const int cols = std::abs(to.col - from.col);
  const double length = std::hypot(rows * rules.cell_size.height, cols * rules.cell_size.width);
  const double ends = cost(from.row, from.col) + cost(to.row, to.col);
  if (rows * cols == 2 && rules.moves == Moves::sixteen()) {
    const Cell middle{(from.row + to.row) / 2, (from.col + to.col) / 2};
    const double crossed = rows == 2 ? cost(middle.row, from.col) + cost(middle.row, to.col)
                                     : cost(from.row, middle.col) + cost(to.row, middle.col);
    return length * (ends + crossed) / 4;
  }
  if (ends == inf || std::max(rows, cols) != 1 ||
      !rules.moves.has(static_cast<Heading>(heading_of(from, to)))) {
    return inf;
  }
  const int open_sides =
      (cost(from.row, to.col) < inf ? 1 : 0) + (cost(to.row, from.col) < inf ? 1 : 0);
  if (rows == cols && open_sides < static_cast<int>(rules.diagonals)) return inf;
  return model_of(rules) == Model::length ? length * ends / 2 : cost(to.row, to.col);
}

namespace {

struct Arrival {
  Cell cell;
  int heading;
  double total;
};

// Each cell's total by the heading that it is reached with.
using ByHeading = std::vector<std::array<double, 9>>;

ByHeading spread(const GridView& grid, const Rules& rules, const std::vector<Arrival>& first) {
  std::array<double, 9> unreached{};
  unreached.fill(inf);
  std::vector by_heading(static_cast<std::size_t>(grid.rows() * grid.cols()), unreached);
  std::deque<std::pair<Cell, int>> changed;
  const auto reach = [&](Cell cell, int heading, double total) {
    if (total == inf || total >= by_heading[cell.row * grid.cols() + cell.col][heading]) return;
    by_heading[cell.row * grid.cols() + cell.col][heading] = total;
    changed.emplace_back(cell, heading);
  };
  for (const auto& [cell, heading, total] : first) reach(cell, heading, total);
  for (; !changed.empty(); changed.pop_front()) {
    const auto [from, heading] = changed.front();
    const double total = by_heading[from.row * grid.cols() + from.col][heading];
    for (int near = 0; near < 25; ++near) {
      const Cell to{from.row + near / 5 - 2, from.col + near % 5 - 2};
      const int next = rules.turn_cost > 0 ? heading_of(from, to) : 0;
      reach(to, next,
            total + turn_price(rules, heading, next) + plain_step_cost(grid, rules, from, to));
    }
  }
  return by_heading;
}

ByHeading spread_from(const GridView& grid, const Rules& rules, std::span<const Source> starts) {
  std::vector<Arrival> first;
  for (const Source& start : starts)
    first.push_back({start.cell, first_heading(rules), first_total(grid, rules, start)});
  return spread(grid, rules, first);
}

}  // namespace

std::vector<double> plain_field(const GridView& grid, const Rules& rules,
                                std::span<const Source> starts) {
  std::vector<double> totals;
  for (const auto& cell : spread_from(grid, rules, starts))
    totals.push_back(std::ranges::min(cell));
  return totals;
}

std::vector<double> plain_through(const GridView& grid, const Rules& rules,
                                  std::span<const Source> starts, std::span<const Cell> goals) {
  const ByHeading there = spread_from(grid, rules, starts);
  std::vector<double> totals(there.size(), inf);
  for (int at = 0; at < std::ssize(there); ++at) {
    std::vector<Arrival> passing(9);
    for (int heading = 0; heading < 9; ++heading)
      passing[heading] = {{at / grid.cols(), at % grid.cols()}, heading, there[at][heading]};
    const ByHeading onward = spread(grid, rules, passing);
    for (const Cell goal : goals)
      totals[at] =
          std::min(totals[at], std::ranges::min(onward[goal.row * grid.cols() + goal.col]));
  }
  return totals;
}

double plain_route_total(const GridView& grid, const Rules& rules, std::span<const Cell> cells,
                         double spent) {
  double total = first_total(grid, rules, {cells.front(), spent});
  int heading = first_heading(rules);
  for (std::size_t at = 1; at < cells.size(); ++at) {
    const int next = heading_of(cells[at - 1], cells[at]);
    total +=
        turn_price(rules, heading, next) + plain_step_cost(grid, rules, cells[at - 1], cells[at]);
    heading = next;
  }
  return total;
}

bool is_close(double a, double b) { return a == b || std::abs(a - b) <= 1e-12 * std::min(a, b); }

}  // namespace lowroad::test

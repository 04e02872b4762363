#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "lowroad/grid.hpp"
#include "lowroad/options.hpp"
#include "lowroad/rules.hpp"

namespace lowroad {

/// A cell where a route may start, and what has been spent on getting there (finite, 0 or more).
struct Source {
  Cell cell;
  double total = 0;
};

/// Whether there is a route, and if not, why.
enum class Outcome : std::uint8_t {
  found,
  start_on_wall,  ///< Every start is on a wall.
  goal_on_wall,   ///< Every goal is on a wall.
  unreachable,    ///< No legal steps join them within `Rules::max_cost`.
};

/// A cheapest route. With no route, `total` is infinite and `cells` is empty.
struct Route {
  Outcome outcome = Outcome::unreachable;
  double total = std::numeric_limits<double>::infinity();
  /// From the start to the goal, both included. No cell repeats unless turning is priced.
  std::vector<Cell> cells;

  /// Whether there is a route.
  explicit operator bool() const { return outcome == Outcome::found; }
};

/// The cheapest route that joins any start to any goal; ends on walls are passed over.
///
/// Whole costs under `Model::cells` or `Model::entered` give an exact total. Other totals are
/// summed in doubles from the start. The result is the same with every kernel and thread count.
/// Throws `Error` for an end off the grid, an empty list of ends, a negative cost that is not a
/// wall, rules that mean nothing, or a total too large to hold. Safe to call from many threads.
Route solve(const GridView& grid, std::span<const Source> starts, std::span<const Cell> goals,
            const Rules& rules = {}, const Options& options = {});

/// The same, between two cells.
Route solve(const GridView& grid, Cell start, Cell goal, const Rules& rules = {},
            const Options& options = {});

/// The same, from the top left to the bottom right.
Route solve(const GridView& grid, const Rules& rules = {}, const Options& options = {});

}  // namespace lowroad

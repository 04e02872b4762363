#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "graph/grid.hpp"
#include "graph/steps.hpp"
#include "graph/walls.hpp"

namespace lowroad {

/// What is known of a grid's open cells. The default knows nothing.
struct Survey {
  double lowest = 0;          ///< No open cell costs less.
  double highest = infinity;  ///< No open cell costs more.
  double mean = 0;            ///< A rough figure, only for choosing a method.
  bool whole = false;         ///< Every cost is a whole number.
  bool may_have_walls = true;
};

/// A grid under a set of rules: the graph that every method searches.
class Graph {
 public:
  Graph(const GridView& costs, Walls blocked, const Steps& rules, const Survey& known)
      : grid(costs),
        walls(std::move(blocked)),
        steps(rules),
        survey(known),
        arcs_{steps.planes() > 1 ? steps.turn_cost() : infinity, steps.turn_cost()} {
    for (int direction = 0; direction < 16; ++direction) {
      if (!steps.allows(direction)) continue;
      const Bounds step = step_bounds(direction);
      arcs_ = {std::min(arcs_.least, step.least), std::max(arcs_.most, step.most)};
    }
  }

  /// The graph in which a search from a goal finds the cheapest ways to it.
  [[nodiscard]] Graph reversed() const { return {grid, walls, steps.reversed(), survey}; }
  [[nodiscard]] Graph with_free_turns() const {
    return {grid, walls, steps.with_free_turns(), survey};
  }

  GridView grid;
  Walls walls;
  Steps steps;
  Survey survey;

  /// Infinite for a wall. `cell` is on the grid. `Stored` is as for `read_as_double`.
  template <typename Stored = void>
  [[nodiscard]] double cost(Cell cell) const {
    return walls.cost_of(read_as_double<Stored>(grid.type(), address_of(grid, cell)));
  }

  [[nodiscard]] bool is_open(Cell cell) const { return cost(cell) < infinity; }

  /// The rule for diagonals, or `always` where that comes to the same.
  [[nodiscard]] Diagonals diagonals() const {
    return survey.may_have_walls ? steps.diagonals() : Diagonals::always;
  }

  [[nodiscard]] std::size_t state_count() const {
    return cell_count(grid) * static_cast<std::size_t>(steps.planes());
  }

  /// States lie plane after plane, each in reading order.
  [[nodiscard]] std::size_t index(State state) const {
    return static_cast<std::size_t>(state.plane) * cell_count(grid) + index_of(grid, state.cell);
  }

  /// What a route has spent once it stands on its first cell.
  [[nodiscard]] double start_total(Cell cell, double spent) const {
    // Adding zero turns -0, whose bits would sort last, into 0.
    return (spent + 0.0) + (steps.pays_start() ? cost(cell) : 0.0);
  }

  /// The cost of a step from an open cell to one on the grid; infinite if a wall forbids it.
  template <typename Stored = void>
  [[nodiscard]] double step_cost(Cell from, const Step& step) const {
    const auto at = [&](Cell offset) { return cost<Stored>(from + offset); };
    const double to = at(step.offset);
    if (step.kind == StepKind::knight) {
      return cost_under(steps.price(), step_across(at({}), to, at(step.beside[0]),
                                                   at(step.beside[1]), step.weight));
    }
    if (step.kind == StepKind::diagonal && diagonals() != Diagonals::always &&
        !diagonal_passes(diagonals(), at(step.beside[0]) < infinity,
                         at(step.beside[1]) < infinity)) {
      return infinity;
    }
    // The cell left is read only once the price is known, since not every price needs it.
    return std::visit(
        [&](const auto& price) { return price.cost(step_between(at({}), to, step.weight)); },
        steps.price());
  }

  /// The same for any arc whose ends are on the grid.
  [[nodiscard]] double arc_cost(State from, int arc) const {
    if (steps.is_turn(arc)) return steps.turn_cost();
    const int direction = steps.direction(from, arc);
    return steps.allows(direction) ? step_cost(from.cell, steps.toward(direction)) : infinity;
  }

  /// Calls `visit(to, cost)` for each arc to a `wanted` state on the grid; `cost` may be infinite.
  template <typename Visit, typename Wanted = bool (*)(State)>
  void for_each_arc(
      State from, Visit&& visit, Wanted wanted = [](State) { return true; }) const {
    for (const int arc : steps.arcs()) {
      const State to = steps.after(from, arc);
      if (grid.contains(to.cell) && wanted(to)) visit(to, arc_cost(from, arc));
    }
  }

  /// Bounds on the cost of a legal arc.
  [[nodiscard]] double cheapest_arc() const { return arcs_.least; }
  [[nodiscard]] double dearest_arc() const { return arcs_.most; }
  /// The same for the steps in one direction.
  [[nodiscard]] Bounds step_bounds(int direction) const {
    const Step& step = steps.toward(direction);
    const auto over = [&](double cost) {
      return step.kind == StepKind::knight ? step_across(cost, cost, cost, cost, step.weight)
                                           : step_between(cost, cost, step.weight);
    };
    return std::visit(
        [&](const auto& price) { return price.bounds(over(survey.lowest), over(survey.highest)); },
        steps.price());
  }

  /// The most, as a share of a route's total, that rounding can add up to along it.
  [[nodiscard]] double rounding_share() const {
    return (static_cast<double>(state_count()) + 16) * 0x1p-52;
  }

  /// Whether totals are promised to be exact, and so must stay below 2^53.
  [[nodiscard]] bool is_exact() const { return survey.whole && steps.shortcuts().whole; }

  /// Whether every arc costs a whole number.
  [[nodiscard]] bool has_whole_arcs() const {
    return is_exact() && steps.turn_cost() == std::floor(steps.turn_cost());
  }

 private:
  Bounds arcs_;
};

}  // namespace lowroad

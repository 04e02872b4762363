#pragma once

// Answers between one start and one goal that take less than setting up a search.

#include <optional>

#include "search/common/run.hpp"
#include "search/common/steering.hpp"
#include "search/common/strides.hpp"

namespace lowroad {

/// It keeps nothing between queries, so any number of threads may share one.
class QuickRoutes {
 public:
  enum class Wanted : bool { total, cells };

  QuickRoutes(const Graph& graph, double limit);

  /// What a search would give, or nothing if that takes one. Both ends are on the grid.
  [[nodiscard]] std::optional<Route> between(Source start, Cell goal, Wanted wanted,
                                             Run& run) const;

  /// Roughly what that takes; infinite unless the ends are near.
  [[nodiscard]] double effort_between(Cell start, Cell goal) const {
    const int gap = std::max(std::abs(start.row - goal.row), std::abs(start.col - goal.col));
    return gap > near_ ? infinity : 150 + gap * (graph_.survey.is_even() ? 100.0 : 80.0 * gap);
  }

 private:
  /// Reads the costs of a cell's neighbours by direction, and then its own.
  using Gather = void (*)(const Graph&, const Strides&, Cell, double* costs);

  /// Some directions, and a total below which a route takes no other.
  struct Cone {
    unsigned directions = 0xFF;
    double ceiling = infinity;
  };

  [[nodiscard]] Cone cone_toward(Source seed, Cell goal) const;
  /// By A*. Nothing if it would leave its window or take too long, or finds no route within the
  /// cone.
  template <typename P, int Moves>
  std::optional<Route> near_route(const P& price, Source seed, Cell goal, Cone cone, Wanted wanted,
                                  Run& run) const;

  const Graph& graph_;
  double limit_;
  Strides strides_;
  Steering steering_;
  Gather gather_;
  /// The most rows or columns between ends that are near.
  int near_ = -1;
  /// By direction, the least that a step costs.
  std::array<double, 8> least_{};
};

}  // namespace lowroad

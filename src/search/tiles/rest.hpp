#pragma once

#include <algorithm>

#include "search/tiles/map.hpp"

namespace lowroad {

/// What is still to pay from the cells of an edge, as far as a search from the goal has found it.
class RestOfTheWay {
 public:
  /// The totals of `from_the_goal` are final below `radius`.
  RestOfTheWay(const Graph& graph, const TileMap& from_the_goal, double radius)
      : graph_(graph),
        map_(from_the_goal),
        radius_(radius),
        slack_(1e-12 + 8 * graph.rounding_share()) {}

  /// On the whole routes through an edge whose `totals` have improved, the least of them to
  /// `lowest`: none through those cells costs less, and the cheapest of all costs no more.
  [[nodiscard]] Bounds through(Tile tile, Edge edge, const void* totals, double lowest) const {
    Bounds route{infinity, infinity};
    const bool is_met = map_.state(tile).touched;
    const void* const rests = map_.edges(tile)[static_cast<std::size_t>(edge)];
    std::size_t at = 0;
    map_.edge_cells(tile, edge).for_each_cell([&](Cell cell) {
      const double total = map_.edge_total(totals, at++);
      if (total == infinity) return;
      const double rest = is_met ? map_.edge_total(rests, at - 1) : infinity;
      const double paid_twice = graph_.steps.pays_start() ? graph_.cost(cell) : 0;
      route.least =
          std::min(route.least, std::max(total, lowest) - paid_twice + std::min(rest, radius_));
      route.most = std::min(route.most, total - paid_twice + rest);
    });
    return {route.least * (1 - slack_), route.most * (1 + slack_)};
  }

 private:
  const Graph& graph_;
  const TileMap& map_;
  double radius_;
  /// The two searches round a route's sum differently.
  double slack_;
};

}  // namespace lowroad

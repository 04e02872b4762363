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
        beyond_(std::max(radius - (graph.steps.pays_start() ? graph.survey.highest : 0), 0.0)),
        slack_(1e-12 + 8 * graph.rounding_share()) {}

  /// On the whole routes through an edge whose `totals` have improved, the least of them to
  /// `lowest`: none through those cells costs less, and the cheapest of all costs no more.
  [[nodiscard]] Bounds through(Tile tile, Edge edge, const void* totals, double lowest) const {
    Bounds route{infinity, infinity};
    if (!map_.state(tile).touched) return {(lowest + beyond_) * (1 - slack_), infinity};
    const void* const rests = map_.edges(tile)[static_cast<std::size_t>(edge)];
    std::size_t at = 0;
    map_.edge_cells(tile, edge).for_each_cell([&](Cell cell) {
      const double total = map_.edge_total(totals, at);
      double rest = map_.edge_total(rests, at++);
      if (rest < infinity && graph_.steps.pays_start()) rest -= graph_.cost(cell);
      route.least = std::min(route.least, std::max(total, lowest) + std::min(rest, beyond_));
      route.most = std::min(route.most, total + rest);
    });
    return {route.least * (1 - slack_), route.most * (1 + slack_)};
  }

 private:
  const Graph& graph_;
  const TileMap& map_;
  double beyond_;
  /// The two searches round a route's sum differently.
  double slack_;
};

}  // namespace lowroad

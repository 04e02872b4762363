#pragma once

// The weight of an arc in the hierarchy is what its step costs there and back. That is the same
// both ways even where a step pays for the cell that it enters, so one undirected graph serves.

#include <bit>
#include <cstdint>
#include <limits>

#include "graph/graph.hpp"

namespace lowroad {

/// Real weights are rounded to so many significant bits. Sums of like sizes are then exact, so
/// that routes which differ only in the order of their steps tie, and can be pruned.
inline constexpr int weight_bits = 37;

/// `from` is open, and the step ends on the grid.
inline double weight_of_step(const Graph& graph, Cell from, int direction) {
  const double there = graph.step_cost(from, graph.steps.toward(direction));
  const double weight = there + (graph.steps.shortcuts().symmetric ? there : graph.cost(from));
  if (graph.has_whole_arcs() || weight < std::numeric_limits<double>::min()) return weight;
  constexpr std::uint64_t last_kept = std::uint64_t{1} << (53U - weight_bits);
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(weight) + last_kept / 2) &
                               ~(last_kept - 1));
}

/// What the steps of a route cost one way, given the sum of their weights.
inline double cost_of_weight(const Graph& graph, double weight, Cell start, Cell goal) {
  if (graph.steps.shortcuts().symmetric) return weight / 2;
  return (weight + (graph.cost(goal) - graph.cost(start))) / 2;
}

}  // namespace lowroad

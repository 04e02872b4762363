#include "search/hierarchy/label_plan.hpp"

#include <algorithm>
#include <array>

namespace lowroad {
namespace {

/// What the labels come to if they go down to regions of some size.
struct LevelCosts {
  double hub_bytes = 0, exit_bytes = 0;
  /// For each query.
  double climbing = 0, reading = tuned::effort_per_label_query;
  /// The share of queries with both ends in one region below them, where exits are of no use.
  double local_share = 0;
};

/// For each power of two as that size.
std::array<LevelCosts, 32> costs_of_levels(const SeparatorTree& tree, const UpwardArcs& arcs) {
  std::array<LevelCosts, 32> levels;
  const double cells = std::max(tree.nodes[0].cells, 1U);
  for (const Separator& node : std::span(tree.nodes).subspan(1)) {
    const double share = node.cells / cells;  // Of the queries' ends.
    const double arc_count = arcs.firsts[node.first + node.size] - arcs.firsts[node.first];
    for (unsigned power = 0; power < levels.size(); ++power) {
      LevelCosts& costs = levels[power];
      if (node.cells >> power != 0) {
        costs.hub_bytes += static_cast<double>(label_entries(node) * sizeof(double));
        continue;
      }
      costs.climbing +=
          share * (tuned::effort_per_climbed_node + tuned::effort_per_climbed_arc * arc_count);
      if (node.parent != 0 && tree.nodes[node.parent].cells >> power == 0) continue;
      costs.local_share += share * share;
      costs.reading += share * node.boundary_size *
                       (tuned::effort_per_label_read + tuned::effort_per_label_entry * node.depth);
      // With its weights, an exit takes two words, and its region four.
      costs.exit_bytes += sizeof(double) * ((node.cells + 2.0) * node.boundary_size + 4);
    }
  }
  return levels;
}

}  // namespace

LabelPlan plan_labels(const SeparatorTree& tree, const UpwardArcs& arcs, double queries,
                      std::size_t most_bytes, const Tuning& tuning) {
  // Both kinds have a number for each node besides.
  const double most = static_cast<double>(std::min(most_bytes, tuned::most_bytes_for_labels)) -
                      static_cast<double>(2 * sizeof(NodeId) * tree.nodes.size());
  const std::array<LevelCosts, 32> levels = costs_of_levels(tree, arcs);
  LabelPlan best{1U << 31U, false, levels.back().climbing + levels.back().reading};
  double least_effort = infinity;
  for (unsigned power = 0; power < levels.size(); ++power) {
    for (const bool has_exits : {false, true}) {
      const LevelCosts& costs = levels[power];
      const LabelPlan plan{1U << power, has_exits,
                           costs.reading + costs.climbing * (has_exits ? costs.local_share : 1)};
      if (tuning.labels == std::pair(power, has_exits)) return plan;
      const double bytes = costs.hub_bytes + (has_exits ? costs.exit_bytes : 0);
      const double effort = tuned::effort_per_label_byte * bytes + queries * plan.effort_per_query;
      if (bytes > most || effort >= least_effort) continue;
      best = plan;
      least_effort = effort;
    }
  }
  return best;
}

}  // namespace lowroad

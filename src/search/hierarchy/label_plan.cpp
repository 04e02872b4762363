#include "search/hierarchy/label_plan.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace lowroad {

LabelPlan plan_labels(const SeparatorTree& tree, const UpwardArcs& arcs, double queries,
                      std::size_t most_bytes, const Tuning& tuning) {
  // For each power of two as the plan's `least_cells`.
  struct Costs {
    double bytes = 0, effort_per_query = tuned::effort_per_label_query;
  };
  std::array<Costs, 32> costs;
  const double cells = std::max(tree.nodes[0].cells, 1U);
  for (const Separator& node : tree.nodes) {
    const double share = node.cells / cells;  // Of the queries' ends.
    const double climbing = tuned::effort_per_climbed_node +
                            tuned::effort_per_climbed_arc *
                                (arcs.firsts[node.first + node.size] - arcs.firsts[node.first]);
    const double reading = tuned::effort_per_label_entry * node.boundary_size * node.depth;
    for (unsigned power = 0; power < costs.size(); ++power) {
      if (node.cells >> power != 0) {
        costs[power].bytes += static_cast<double>(label_entries(node) * sizeof(double));
      } else {
        const bool reads_labels = tree.nodes[node.parent].cells >> power != 0;
        costs[power].effort_per_query += share * (climbing + (reads_labels ? reading : 0));
      }
    }
  }
  const auto most = static_cast<double>(std::min(most_bytes, tuned::most_bytes_for_labels));
  const auto effort_of = [&](const Costs& each) {
    return each.bytes > most
               ? infinity
               : tuned::effort_per_label_byte * each.bytes + queries * each.effort_per_query;
  };
  const auto best =
      static_cast<unsigned>(std::ranges::min_element(costs, {}, effort_of) - costs.begin());
  const unsigned power = tuning.label_power.value_or(best);
  return {1U << power, costs[power].effort_per_query};
}

}  // namespace lowroad

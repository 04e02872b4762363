#pragma once

#include "kernels/min_plus.hpp"
#include "search/hierarchy/upward_arcs.hpp"

namespace lowroad {

/// How far down the labels go.
struct LabelPlan {
  /// The separators of regions with at least so many cells have them.
  std::uint32_t least_cells;
  /// Whether the cells below them have `ExitLabels`.
  bool has_exits;
  /// Roughly what a total then takes.
  double effort_per_query;
};

/// Every label of one node has the same padded length.
inline std::size_t label_entries(const Separator& node) {
  return node.size * padded(node.end_depth());
}

/// The plan that fits in `most_bytes` and takes the least effort, to make and for the `queries`.
LabelPlan plan_labels(const SeparatorTree& tree, const UpwardArcs& arcs, double queries,
                      std::size_t most_bytes, const Tuning& tuning);

}  // namespace lowroad

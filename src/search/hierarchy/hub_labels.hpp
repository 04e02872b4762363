#pragma once

// A vertex's label holds the least weight of a way up to each of its ancestors, by depth. The
// distance between two vertices is then the least sum over the ancestors that they share, which is
// one vector pass. Only the separators of regions above some size have labels, and that size trades
// memory for speed.
//
// D. Ouyang et al., "When hierarchy meets 2-hop-labeling", SIGMOD 2018.

#include <vector>

#include "search/hierarchy/label_plan.hpp"

namespace lowroad {

class HubLabels {
 public:
  HubLabels(const Dissection& dissection, const UpwardArcs& arcs, LabelPlan plan, const Pass& pass);

  [[nodiscard]] double effort_per_query() const { return plan_.effort_per_query; }
  /// If a node has labels, so have its ancestors.
  [[nodiscard]] bool cover(const Separator& node) const { return node.cells >= plan_.least_cells; }
  [[nodiscard]] bool cover_all() const { return plan_.least_cells <= 1; }

  /// It is padded with infinity.
  [[nodiscard]] double* of(NodeId id, const Separator& node, std::uint32_t depth) const {
    return labels_.data() + row_padding * firsts_[id] +
           (depth - node.depth) * padded(node.end_depth());
  }

  [[nodiscard]] std::size_t bytes() const {
    return labels_.size() * sizeof(double) + firsts_.size() * sizeof(std::uint32_t);
  }

 private:
  /// `above` has the labels of the node's ancestors, by depth, and gains its own.
  void label_node(const SeparatorTree& tree, NodeId id, const UpwardArcs& arcs,
                  std::vector<const double*>& above, Run& run) const;

  LabelPlan plan_;
  /// By node, in units of `row_padding`.
  std::vector<std::uint32_t> firsts_;
  Pages<double> labels_;
};

}  // namespace lowroad

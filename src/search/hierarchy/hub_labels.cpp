#include "search/hierarchy/hub_labels.hpp"

#include <algorithm>

#include "search/common/one_each.hpp"

namespace lowroad {

HubLabels::HubLabels(const Dissection& dissection, const UpwardArcs& arcs, LabelPlan plan,
                     int threads, Run& run)
    : plan_(plan) {
  const SeparatorTree& tree = dissection.tree;
  std::size_t entries = 0;
  firsts_.reserve(tree.nodes.size());
  for (const Separator& node : tree.nodes) {
    firsts_.push_back(static_cast<std::uint32_t>(entries / row_padding));
    if (cover(node)) entries += label_entries(node);
  }
  labels_ = Pages<double>(entries);

  std::vector<const double*> above_top(tree.height);
  for (const NodeId id : dissection.top) label_node(tree, id, arcs, above_top, run);
  search_one_each(dissection.subtrees.size(), threads, run, [&](int, std::size_t at, Run& alone) {
    const NodeId root = dissection.subtrees[at];
    if (!cover(tree.nodes[root])) return;
    std::vector<const double*> above(tree.height);
    for (NodeId id = tree.nodes[root].parent; id != 0; id = tree.nodes[id].parent) {
      const Separator& node = tree.nodes[id];
      for (std::uint32_t depth = node.depth; depth < node.end_depth(); ++depth)
        above[depth] = of(id, node, depth);
    }
    for (NodeId id = root; id < tree.nodes[root].next; ++id)
      label_node(tree, id, arcs, above, alone);
  });
}

void HubLabels::label_node(const SeparatorTree& tree, NodeId id, const UpwardArcs& arcs,
                           std::vector<const double*>& above, Run& run) const {
  const Separator& node = tree.nodes[id];
  if (!cover(node)) return;
  if (node.size > 64) run.tick(0);
  const MinPlus& kernel = min_plus_for(run.kernel());
  for (std::uint32_t depth = node.depth; depth < node.end_depth(); ++depth) {
    double* const label = of(id, node, depth);
    std::fill_n(label, padded(node.end_depth()), infinity);
    for (const std::uint32_t arc : arcs.of(node.vertex_at(depth)))
      kernel.lower(label, above[arcs.heads[arc]], arcs.weights[arc], arcs.heads[arc] + 1U);
    label[depth] = 0;
    above[depth] = label;
  }
}

}  // namespace lowroad

#include "search/hierarchy/hub_labels.hpp"

#include <algorithm>

namespace lowroad {

HubLabels::HubLabels(const Dissection& dissection, const UpwardArcs& arcs, LabelPlan plan,
                     const Pass& pass)
    : plan_(plan) {
  const SeparatorTree& tree = dissection.tree;
  std::size_t entries = 0;
  firsts_.reserve(tree.nodes.size());
  for (const Separator& node : tree.nodes) {
    firsts_.push_back(static_cast<std::uint32_t>(entries / row_padding));
    if (cover(node)) entries += label_entries(node);
  }
  labels_ = Pages<double>(entries);

  dissection.branches.for_each(Branches::Order::downward, pass, [&](NodeId root, int, Run& run) {
    if (!cover(tree.nodes[root])) return;
    std::vector<const double*> above(tree.height);
    for (NodeId id = tree.nodes[root].parent; id != 0; id = tree.nodes[id].parent) {
      const Separator& node = tree.nodes[id];
      for (std::uint32_t depth = node.depth; depth < node.end_depth(); ++depth)
        above[depth] = of(id, node, depth);
    }
    for (const NodeId id : dissection.branches.nodes_of(tree, root))
      label_node(tree, id, arcs, above, run);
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
    for (auto [arc, end] = arcs.of(node.vertex_at(depth)); arc < end; ++arc)
      kernel.lower(label, above[arcs.heads[arc]], arcs.weights[arc], arcs.heads[arc] + 1U);
    label[depth] = 0;
    above[depth] = label;
  }
}

}  // namespace lowroad

#include "search/hierarchy/exit_labels.hpp"

#include <algorithm>

namespace lowroad {

ExitLabels::ExitLabels(const Dissection& dissection, const UpwardArcs& arcs,
                       const HubLabels& labels, const Pass& pass) {
  const SeparatorTree& tree = dissection.tree;
  region_of_.resize(tree.nodes.size());
  const auto is_region = [&](NodeId id) {
    const Separator& node = tree.nodes[id];
    return id != 0 && !labels.cover(node) &&
           (node.parent == 0 || labels.cover(tree.nodes[node.parent]));
  };
  std::size_t weights = 0;
  for (NodeId root = 0; root < tree.nodes.size(); ++root) {
    if (!is_region(root)) continue;
    const Separator& node = tree.nodes[root];
    std::fill_n(&region_of_[root], node.next - root, static_cast<std::uint32_t>(regions_.size()));
    regions_.push_back({weights, root, node.first, node.depth,
                        static_cast<std::uint32_t>(exits_.size()), node.boundary_size});
    weights += std::size_t{node.cells} * node.boundary_size;
    tree.for_each_in_boundary(root, [&](NodeId id, Depth depth) {
      exits_.push_back({labels.of(id, tree.nodes[id], depth), depth});
    });
  }
  weights_ = Pages<double>(weights);
  dissection.branches.for_each(Branches::Order::downward, pass, [&](NodeId root, int, Run&) {
    std::vector<std::uint32_t> places(tree.height);
    for (const NodeId id : dissection.branches.nodes_of(tree, root)) {
      if (is_region(id)) fill(tree, arcs, regions_[region_of_[id]], places);
    }
  });
}

// An ancestor's place is its number among the exits, or if it is inside the region, its vertex.
void ExitLabels::fill(const SeparatorTree& tree, const UpwardArcs& arcs, const Region& region,
                      std::vector<std::uint32_t>& places) const {
  for (std::uint32_t at = 0; at < region.exits; ++at)
    places[exits_[region.first_exit + at].depth] = at;
  for (NodeId id = region.root; id < tree.nodes[region.root].next; ++id) {
    const Separator& node = tree.nodes[id];
    for (std::uint32_t depth = node.depth; depth < node.end_depth(); ++depth) {
      const Vertex vertex = places[depth] = node.vertex_at(depth);
      double* const row = row_of(region, vertex);
      std::fill_n(row, region.exits, infinity);
      for (auto [arc, end] = arcs.of(vertex); arc < end; ++arc) {
        const std::uint32_t place = places[arcs.heads[arc]];
        const double weight = arcs.weights[arc];
        if (arcs.heads[arc] < region.depth) {
          row[place] = std::min(row[place], weight);
        } else {
          std::transform(
              row, row + region.exits, row_of(region, place), row,
              [=](double best, double onward) { return std::min(best, weight + onward); });
        }
      }
    }
  }
}

std::size_t ExitLabels::bytes() const {
  return std::span(region_of_).size_bytes() + std::span(regions_).size_bytes() +
         std::span(exits_).size_bytes() + weights_.span().size_bytes();
}

}  // namespace lowroad

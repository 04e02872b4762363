#pragma once

#include <cstdint>
#include <vector>

#include "search/hierarchy/separator_tree.hpp"

namespace lowroad {

/// Every arc that contraction can make: for each vertex a row, with an entry for each vertex before
/// it in its node's front. They take most of the memory of preparing, and are then dropped.
class DenseArcs {
 public:
  /// A tag below this is the direction of a single step up. From this on, it counts to the vertex
  /// in the middle of a shortcut.
  static constexpr std::uint32_t first_middle = 16;
  /// Added to the tag of an arc that pruning has kept.
  static constexpr std::uint32_t kept = 1U << 31U;

  static std::size_t bytes_for(const SeparatorTree& tree) {
    std::size_t entries = 0;
    for (const Separator& node : tree.nodes) entries += entries_before(node, node.size);
    return entries * (sizeof(double) + sizeof(std::uint32_t));
  }

  explicit DenseArcs(const SeparatorTree& tree) : tree_(tree) {
    std::size_t entries = 0;
    firsts_.reserve(tree.nodes.size());
    for (const Separator& node : tree.nodes) {
      firsts_.push_back(entries);
      entries += entries_before(node, node.size);
    }
    weights = Pages<double>(entries);
    tags = Pages<std::uint32_t>(entries);
  }

  /// The first entry of the node's `own`th vertex.
  [[nodiscard]] std::size_t row(NodeId node, std::size_t own) const {
    return firsts_[node] + entries_before(tree_.nodes[node], own);
  }

  Pages<double> weights;
  Pages<std::uint32_t> tags;

 private:
  static std::size_t entries_before(const Separator& node, std::size_t own) {
    return own * node.boundary_size + (own * own - own) / 2;
  }

  const SeparatorTree& tree_;
  std::vector<std::size_t> firsts_;
};

}  // namespace lowroad

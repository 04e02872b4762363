#pragma once

#include <vector>

#include "kernels/min_plus.hpp"
#include "search/hierarchy/separator_tree.hpp"

namespace lowroad {

/// A square matrix over a node's front, whose memory serves one node after another.
class FrontMatrix {
 public:
  /// Its contents are then any numbers.
  void resize(std::size_t size) {
    // An odd number of cache lines, so that a column is spread over the whole cache.
    stride_ = padded(size) | (size > 64 ? row_padding : 0);
    if (values_.size() < size * stride_) values_ = Pages<double>(size * stride_);
  }

  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] double* row(std::size_t at) const { return values_.data() + at * stride_; }

 private:
  Pages<double> values_;
  std::size_t stride_ = 0;
};

/// Sets `positions` to where each vertex of `child`'s boundary stands in its parent's front.
inline void find_in_parent(const SeparatorTree& tree, const Separator& child,
                           std::vector<std::uint32_t>& positions) {
  const Separator& parent = tree.nodes[child.parent];
  const std::span<const Depth> above = tree.boundary_of(parent);
  positions.clear();
  std::uint32_t at = 0;
  for (const Depth depth : tree.boundary_of(child)) {
    while (at < above.size() && above[at] < depth) ++at;
    positions.push_back(depth < parent.depth ? at : at + depth - parent.depth);
  }
}

}  // namespace lowroad

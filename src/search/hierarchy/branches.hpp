#pragma once

// How threads share a separator tree. It is cut into branches: each of the highest nodes is one,
// with any very small regions below it, and so is each subtree under those. The branches of one
// generation touch different cells, so they can be worked on at once.

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

#include "search/common/run.hpp"
#include "search/hierarchy/separator_tree.hpp"

namespace lowroad {

/// The threads for one pass over the tree, and its part of the run's progress.
struct Pass {
  int threads;
  Run& run;
  double from, to;
};

struct Branches {
  /// Whether a region starts a branch, given the size of the region that it was split from.
  [[nodiscard]] bool is_root(std::uint32_t cells, std::uint32_t parents_cells) const {
    return parents_cells > most_cells && cells > most_cells / 16;
  }
  [[nodiscard]] bool is_root(const SeparatorTree& tree, NodeId id) const {
    return is_root(tree.nodes[id].cells, tree.nodes[tree.nodes[id].parent].cells);
  }

  /// In order.
  [[nodiscard]] std::vector<NodeId> nodes_of(const SeparatorTree& tree, NodeId root) const;

  /// A value for each root. Threads may use different ones at once.
  template <typename T>
  [[nodiscard]] std::map<NodeId, T> one_each() const {
    std::map<NodeId, T> values;
    for (const std::vector<NodeId>& roots : generations) {
      for (const NodeId root : roots) values[root];
    }
    return values;
  }

  enum class Order : bool { downward, upward };
  /// Calls `work(root, threads, run)` for each. A branch that is alone may use all the threads.
  void for_each(Order order, const Pass& pass,
                const std::function<void(NodeId, int, Run&)>& work) const;

  /// A region of no more cells is not cut into further branches.
  std::uint32_t most_cells = 0;
  /// Their roots. The first generation is the tree's own.
  std::vector<std::vector<NodeId>> generations;
};

}  // namespace lowroad

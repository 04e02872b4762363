#include "search/hierarchy/pruning.hpp"

#include <algorithm>
#include <deque>

#include "search/common/one_each.hpp"
#include "search/hierarchy/front.hpp"

namespace lowroad {
namespace {

/// A subtree that is yet to be pruned, with the distances among its boundary.
struct Unpruned {
  NodeId root;
  FrontMatrix distances = {};
};

class Pruner {
 public:
  /// It leaves the `spared` subtrees, once it has filled in their distances.
  Pruner(const SeparatorTree& tree, DenseArcs& arcs, std::span<Depth> counts,
         std::span<Unpruned> spared, Run& run)
      : tree_(tree),
        arcs_(arcs),
        counts_(counts),
        spared_(spared),
        run_(run),
        kernel_(min_plus_for(run.kernel())),
        row_(padded(tree.height)),
        kept_(tree.height) {}

  /// `distances` is as large as the node's front, and holds those among its boundary.
  void prune_subtree(NodeId id, FrontMatrix& distances, std::size_t level = 0) {
    prune_own(id, distances);
    FrontMatrix& below = level < fronts_.size() ? fronts_[level] : fronts_.emplace_back();
    for (NodeId child = id + 1; child < tree_.nodes[id].next; child = tree_.nodes[child].next) {
      if (!spared_.empty() && spared_.front().root == child) {
        hand_down(distances, tree_.nodes[child], spared_.front().distances);
        spared_ = spared_.subspan(1);
      } else {
        hand_down(distances, tree_.nodes[child], below);
        prune_subtree(child, below, level + 1);
      }
    }
  }

 private:
  void hand_down(const FrontMatrix& parents, const Separator& child, FrontMatrix& distances) {
    distances.resize(child.front_size());
    find_in_parent(tree_, child, positions_);
    for (std::size_t row = 0; row < positions_.size(); ++row) {
      const double* const from = parents.row(positions_[row]);
      std::ranges::transform(positions_, distances.row(row), [&](auto col) { return from[col]; });
    }
  }

  void prune_own(NodeId id, FrontMatrix& distances) {
    const Separator& node = tree_.nodes[id];
    if (node.size > 64) run_.tick(0);
    for (std::size_t own = 0; own < node.size; ++own) {
      const std::size_t row = node.boundary_size + own;
      const std::size_t entry = arcs_.row(id, own);
      std::fill(std::copy_n(arcs_.weights.data() + entry, row, row_.data()),
                row_.data() + padded(row), infinity);
      double* const found = distances.row(row);
      const std::size_t count = kernel_.prune(row_.data(), row, distances.row(0),
                                              distances.stride(), found, kept_.data());
      for (std::size_t at = 0; at < count; ++at) arcs_.tags[entry + kept_[at]] |= DenseArcs::kept;
      counts_[node.first + own] = static_cast<Depth>(count);
      found[row] = 0;
      for (std::size_t col = 0; col < row; ++col) distances.row(col)[row] = found[col];
    }
  }

  const SeparatorTree& tree_;
  DenseArcs& arcs_;
  std::span<Depth> counts_;
  std::span<Unpruned> spared_;
  Run& run_;
  const MinPlus& kernel_;
  std::deque<FrontMatrix> fronts_;  // One for each level of the recursion.
  Pages<double> row_;
  std::vector<std::uint32_t> kept_, positions_;
};

}  // namespace

Pages<Depth> prune(const Dissection& dissection, DenseArcs& arcs, int threads, Run& run) {
  Pages<Depth> counts(dissection.cells.size());
  std::vector<Unpruned> subtrees;
  for (const NodeId root : dissection.subtrees) subtrees.push_back({root});
  FrontMatrix none;
  Pruner(dissection.tree, arcs, counts.span(), subtrees, run).prune_subtree(0, none);
  search_one_each(subtrees.size(), threads, run, [&](int, std::size_t at, Run& alone) {
    Unpruned subtree = std::move(subtrees[at]);
    Pruner(dissection.tree, arcs, counts.span(), {}, alone)
        .prune_subtree(subtree.root, subtree.distances);
  });
  return counts;
}

}  // namespace lowroad

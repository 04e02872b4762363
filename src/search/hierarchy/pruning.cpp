#include "search/hierarchy/pruning.hpp"

#include <algorithm>
#include <deque>

#include "search/hierarchy/front.hpp"

namespace lowroad {
namespace {

class Pruner {
 public:
  /// It gives each branch below its own the `distances` that it starts from.
  Pruner(const Dissection& dissection, DenseArcs& arcs, std::span<Depth> counts,
         std::map<NodeId, FrontMatrix>& distances, Run& run)
      : tree_(dissection.tree),
        branches_(dissection.branches),
        arcs_(arcs),
        counts_(counts),
        of_branches_(distances),
        run_(run),
        kernel_(min_plus_for(run.kernel())),
        row_(padded(tree_.height)),
        kept_(tree_.height) {}

  /// `distances` is as large as the node's front, and holds those among its boundary.
  void prune_from(NodeId id, FrontMatrix& distances, std::size_t level = 0) {
    prune_own(id, distances);
    FrontMatrix& below = level < fronts_.size() ? fronts_[level] : fronts_.emplace_back();
    for (NodeId child = id + 1; child < tree_.nodes[id].next; child = tree_.nodes[child].next) {
      if (branches_.is_root(tree_, child)) {
        hand_down(distances, tree_.nodes[child], of_branches_.at(child));
      } else {
        hand_down(distances, tree_.nodes[child], below);
        prune_from(child, below, level + 1);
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
  const Branches& branches_;
  DenseArcs& arcs_;
  std::span<Depth> counts_;
  std::map<NodeId, FrontMatrix>& of_branches_;
  Run& run_;
  const MinPlus& kernel_;
  std::deque<FrontMatrix> fronts_;  // One for each level of the recursion.
  Pages<double> row_;
  std::vector<std::uint32_t> kept_, positions_;
};

}  // namespace

Pages<Depth> prune(const Dissection& dissection, DenseArcs& arcs, const Pass& pass) {
  Pages<Depth> counts(dissection.cells.size());
  auto distances = dissection.branches.one_each<FrontMatrix>();
  dissection.branches.for_each(Branches::Order::downward, pass, [&](NodeId root, int, Run& run) {
    FrontMatrix own = std::move(distances.at(root));
    Pruner(dissection, arcs, counts.span(), distances, run).prune_from(root, own);
  });
  return counts;
}

}  // namespace lowroad

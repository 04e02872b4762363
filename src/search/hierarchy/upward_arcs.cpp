#include "search/hierarchy/upward_arcs.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>

namespace lowroad {
namespace {

/// Goes from the bottom up, so that the halves of a shortcut have been copied before it needs them.
/// An entry's path, once known, then takes the place of its weight.
class Gatherer {
 public:
  Gatherer(const SeparatorTree& tree, std::span<const NodeId> node_of, DenseArcs& dense,
           UpwardArcs& arcs, std::size_t list)
      : tree_(tree), node_of_(node_of), dense_(dense), arcs_(arcs), list_(list) {}

  void gather_node(NodeId id) {
    const Separator& node = tree_.nodes[id];
    const std::span<const Depth> boundary = tree_.boundary_of(node);
    for (std::uint32_t own = node.size; own-- > 0;) {
      const std::size_t row = dense_.row(id, own);
      std::uint32_t col = 0;
      for (auto [arc, end] = arcs_.of(node.first + own); arc < end; ++arc) {
        while ((dense_.tags[row + col] & DenseArcs::kept) == 0) ++col;
        const auto head = static_cast<Depth>(
            col < boundary.size() ? boundary[col] : node.depth + col - boundary.size());
        arcs_.heads[arc] = head;
        arcs_.weights[arc] = dense_.weights[row + col];
        arcs_.paths[arc] = path_of(row + col++, static_cast<Depth>(node.depth + own), head);
      }
    }
  }

 private:
  static constexpr std::uint32_t holds_path = DenseArcs::kept - 1;

  Path path_of(std::size_t entry, Depth tail, Depth head) {
    const std::uint32_t tag = dense_.tags[entry] & ~DenseArcs::kept;
    if (tag == holds_path) return std::bit_cast<Path>(dense_.weights[entry]);
    if (tag < DenseArcs::first_middle) return Path::of_step(tag);
    const Vertex middle = tag - DenseArcs::first_middle;
    const Separator& node = tree_.nodes[node_of_[middle]];
    const std::size_t row = dense_.row(node_of_[middle], middle - node.first);
    const auto depth = static_cast<Depth>(node.depth + middle - node.first);
    const Path to_tail = path_of(row + position_in(node, tail), depth, tail);
    const Path to_head = path_of(row + position_in(node, head), depth, head);
    const Path path = arcs_.pairs.join(to_tail.reversed(), to_head, list_);
    dense_.tags[entry] = holds_path;
    dense_.weights[entry] = std::bit_cast<double>(path);
    return path;
  }

  [[nodiscard]] std::size_t position_in(const Separator& node, Depth depth) const {
    if (depth >= node.depth) return node.boundary_size + depth - node.depth;
    const std::span<const Depth> boundary = tree_.boundary_of(node);
    return static_cast<std::size_t>(std::ranges::lower_bound(boundary, depth) - boundary.begin());
  }

  const SeparatorTree& tree_;
  std::span<const NodeId> node_of_;
  DenseArcs& dense_;
  UpwardArcs& arcs_;
  std::size_t list_;
};

}  // namespace

std::size_t UpwardArcs::bytes() const {
  return firsts.span().size_bytes() + heads.span().size_bytes() + weights.span().size_bytes() +
         paths.span().size_bytes() + pairs.bytes();
}

std::optional<UpwardArcs> gather_kept(const Dissection& dissection, DenseArcs& dense,
                                      std::span<const Depth> counts, std::size_t most_bytes,
                                      const Pass& pass) {
  const SeparatorTree& tree = dissection.tree;
  auto lists = dissection.branches.one_each<std::size_t>();
  for (std::size_t next = 0; auto& [root, list] : lists) list = next++;
  const std::size_t count = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  std::atomic<std::size_t> bytes = (counts.size() + 1) * sizeof(std::uint32_t) +
                                   count * (sizeof(Depth) + sizeof(double) + sizeof(Path));
  if (bytes > most_bytes) return std::nullopt;
  Pages<std::uint32_t> firsts(counts.size() + 1);
  for (std::size_t at = 0; at < counts.size(); ++at) firsts[at + 1] = firsts[at] + counts[at];
  UpwardArcs arcs{std::move(firsts), Pages<Depth>(count), Pages<double>(count), Pages<Path>(count),
                  PathPairs(lists.size())};
  Pages<NodeId> node_of(counts.size());
  for (NodeId id = 0; id < tree.nodes.size(); ++id)
    std::fill_n(node_of.data() + tree.nodes[id].first, tree.nodes[id].size, id);

  dissection.branches.for_each(Branches::Order::upward, pass, [&](NodeId root, int, Run& run) {
    if (bytes > most_bytes) return;
    Gatherer gatherer(tree, node_of.span(), dense, arcs, lists.at(root));
    const std::vector<NodeId> ids = dissection.branches.nodes_of(tree, root);
    for (auto id = ids.rbegin(); id != ids.rend(); ++id) {
      if (tree.nodes[*id].size > 64) run.tick(0);
      gatherer.gather_node(*id);
    }
    bytes += arcs.pairs.close(lists.at(root));
  });
  if (bytes > most_bytes) return std::nullopt;
  return arcs;
}

}  // namespace lowroad

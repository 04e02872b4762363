#include "search/hierarchy/climb.hpp"

#include <algorithm>

namespace lowroad {

Climb::Climb(const Hierarchy& hierarchy, const MinPlus& kernel)
    : hierarchy_(hierarchy), kernel_(kernel) {
  if (hierarchy.labels.cover_all()) return;
  by_arcs_ = Pages<double>(padded(hierarchy.tree.height));
  by_labels_ = Pages<double>(by_arcs_.size());
  arrivals_ = Pages<std::uint64_t>(by_arcs_.size());
}

const double* Climb::from(TreePlace start, std::uint32_t wanted, bool is_traced) {
  const auto& [tree, arcs, labels, exits, is_exact] = hierarchy_;
  start_ = start;
  if (labels.cover(tree.nodes[start.node]))
    return labels.of(start.node, tree.nodes[start.node], start.depth);
  accesses_.clear();
  if (!is_traced && !exits.empty() && wanted <= exits.from(tree, start).depth) {
    const ExitLabels::Ways ways = exits.from(tree, start);
    for (std::size_t at = 0; at < ways.exits.size(); ++at)
      add_access(ways.exits[at].label, ways.weights[at], ways.exits[at].depth);
    std::fill_n(by_labels_.data(), padded(wanted), infinity);
  } else {
    const NodeId last = is_traced ? climb_by_arcs<true>() : climb_by_arcs<false>();
    hierarchy_.tree.for_each_in_boundary(last, [&](NodeId id, Depth depth) {
      add_access(hierarchy_.labels.of(id, hierarchy_.tree.nodes[id], depth), by_arcs_[depth],
                 depth);
    });
    std::copy_n(by_arcs_.data(), padded(wanted), by_labels_.data());
  }
  for (const auto& [label, weight, depth] : accesses_)
    kernel_.lower(by_labels_.data(), label, weight, std::min(wanted, depth + 1));
  return by_labels_.data();
}

void Climb::add_access(const double* label, double weight, std::uint32_t depth) {
  if (weight == infinity) return;
  prefetch(label);
  accesses_.push_back({label, weight, depth});
}

template <bool IsTraced>
NodeId Climb::climb_by_arcs() {
  const auto& [tree, arcs, labels, exits, is_exact] = hierarchy_;
  double* const weights = by_arcs_.data();
  std::fill_n(weights, padded(start_.depth + 1U), infinity);
  weights[start_.depth] = 0;
  std::uint32_t depth = start_.depth + 1U;
  for (NodeId id = start_.node;; id = tree.nodes[id].parent) {
    const Separator& node = tree.nodes[id];
    while (depth > node.depth) {
      const double here = weights[--depth];
      if (here == infinity) continue;
      for (auto [arc, end] = arcs.of(node.vertex_at(depth)); arc < end; ++arc) {
        const Depth head = arcs.heads[arc];
        const double weight = here + arcs.weights[arc];
        // A branch here would be wrongly foreseen half the time, so a loser writes a spare entry.
        if constexpr (IsTraced)
          arrivals_[weight < weights[head] ? head : start_.depth] =
              std::uint64_t{arc} << 16U | depth;
        weights[head] = std::min(weights[head], weight);
      }
    }
    if (node.parent == 0 || labels.cover(tree.nodes[node.parent])) return id;
  }
}

void Climb::trace(std::uint32_t hub, std::vector<Path>& paths) const {
  if (hierarchy_.labels.cover(hierarchy_.tree.nodes[start_.node]))
    return trace_labels(start_.depth, hub, paths);
  if (by_arcs_[hub] == by_labels_[hub]) return trace_arcs(hub, paths);
  const auto access = std::ranges::find_if(accesses_, [&](const Access& each) {
    return each.depth >= hub && each.weight + each.label[hub] == by_labels_[hub];
  });
  trace_labels(access->depth, hub, paths);
  trace_arcs(access->depth, paths);
}

void Climb::trace_arcs(std::uint32_t depth, std::vector<Path>& paths) const {
  for (; depth != start_.depth; depth = static_cast<Depth>(arrivals_[depth]))
    paths.push_back(hierarchy_.arcs.paths[arrivals_[depth] >> 16U]);
}

void Climb::trace_labels(std::uint32_t depth, std::uint32_t hub, std::vector<Path>& paths) const {
  const auto& [tree, arcs, labels, exits, is_exact] = hierarchy_;
  const auto first = static_cast<std::ptrdiff_t>(paths.size());
  for (NodeId id = start_.node; depth != hub;) {
    while (depth < tree.nodes[id].depth) id = tree.nodes[id].parent;
    const double weight = labels.of(id, tree.nodes[id], depth)[hub];
    NodeId above = id;
    for (std::uint32_t arc = arcs.of(tree.nodes[id].vertex_at(depth)).end - 1;; --arc) {
      const Depth head = arcs.heads[arc];
      while (head < tree.nodes[above].depth) above = tree.nodes[above].parent;
      if (arcs.weights[arc] + labels.of(above, tree.nodes[above], head)[hub] != weight) continue;
      paths.push_back(arcs.paths[arc]);
      depth = head;
      break;
    }
  }
  std::reverse(paths.begin() + first, paths.end());
}

}  // namespace lowroad

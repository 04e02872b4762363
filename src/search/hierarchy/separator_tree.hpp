#pragma once

// The order of a contraction hierarchy, as a tree. Each node is a separator: the cells whose loss
// splits a connected region into its children's regions. A separator ranks above all that it
// separates, so an arc only ever joins a cell to one of its ancestors.

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "platform/pages.hpp"

namespace lowroad {

/// An open cell's number. A region's are consecutive, and its separator's come first.
using Vertex = std::uint32_t;
/// How many ancestors a vertex has, counting those before it in its own separator. Among the
/// ancestors of one vertex, a depth names each.
using Depth = std::uint16_t;
/// Nodes are numbered in preorder. The first is empty, and its children are the separate regions.
using NodeId = std::uint32_t;

struct Separator {
  Vertex first;
  std::uint32_t size;
  /// Of its whole region.
  std::uint32_t cells;
  /// Of its first vertex.
  std::uint32_t depth;
  NodeId parent = 0;
  /// The node that follows its descendants.
  NodeId next = 0;
  std::uint32_t boundary_first = 0, boundary_size = 0;

  [[nodiscard]] std::uint32_t end_depth() const { return depth + size; }
  [[nodiscard]] Vertex vertex_at(std::uint32_t at_depth) const { return first + at_depth - depth; }
  /// Its front is its boundary and then its own vertices.
  [[nodiscard]] std::uint32_t front_size() const { return boundary_size + size; }
};

struct TreePlace {
  NodeId node;
  Depth depth;
};

struct SeparatorTree {
  /// The ancestors that have an arc into the node's region, from the top down.
  [[nodiscard]] std::span<const Depth> boundary_of(const Separator& node) const {
    return {boundaries.data() + node.boundary_first, node.boundary_size};
  }

  /// Calls `visit(position, depth)` for each vertex of the node's front.
  template <typename Visit>
  void for_each_in_front(const Separator& node, const Visit& visit) const {
    std::uint32_t position = 0;
    for (const Depth depth : boundary_of(node)) visit(position++, depth);
    for (std::uint32_t depth = node.depth; depth < node.end_depth(); ++depth)
      visit(position++, static_cast<Depth>(depth));
  }

  /// Calls `visit(id, depth)` for each vertex of a node's boundary, with its own node, lowest
  /// first.
  template <typename Visit>
  void for_each_in_boundary(NodeId id, const Visit& visit) const {
    const std::span<const Depth> boundary = boundary_of(nodes[id]);
    for (auto depth = boundary.rbegin(); depth != boundary.rend(); ++depth) {
      while (*depth < nodes[id].depth) id = nodes[id].parent;
      visit(id, *depth);
    }
  }

  [[nodiscard]] NodeId common_ancestor(NodeId a, NodeId b) const {
    NodeId ancestor = std::min(a, b);
    while (nodes[ancestor].next <= std::max(a, b)) ancestor = nodes[ancestor].parent;
    return ancestor;
  }

  [[nodiscard]] std::size_t bytes() const {
    return nodes.size() * sizeof(Separator) + boundaries.size() * sizeof(Depth) +
           places.span().size_bytes();
  }

  std::vector<Separator> nodes;
  LargeVector<Depth> boundaries;
  /// For each cell in reading order. A wall's means nothing.
  Pages<TreePlace> places;
  /// One more than the greatest depth.
  std::uint32_t height = 0;
};

}  // namespace lowroad

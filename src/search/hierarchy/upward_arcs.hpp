#pragma once

#include <optional>

#include "search/hierarchy/dense_arcs.hpp"
#include "search/hierarchy/dissection.hpp"
#include "search/hierarchy/paths.hpp"

namespace lowroad {

/// The arcs that pruning kept, each from a vertex to an ancestor. Between any two cells, some
/// cheapest route goes up by these and then down by them.
struct UpwardArcs {
  struct Range {
    std::uint32_t first, end;
  };
  /// A vertex's, in order of their heads.
  [[nodiscard]] Range of(Vertex vertex) const { return {firsts[vertex], firsts[vertex + 1]}; }
  [[nodiscard]] std::size_t bytes() const;

  /// For each vertex, and one past the last.
  Pages<std::uint32_t> firsts;
  Pages<Depth> heads;
  Pages<double> weights;
  Pages<Path> paths;
  PathPairs pairs;
};

/// Copies out the arcs that are marked as kept, of which each vertex has its count. It spoils
/// `dense`. Nothing if they would take more than `most_bytes`.
std::optional<UpwardArcs> gather_kept(const Dissection& dissection, DenseArcs& dense,
                                      std::span<const Depth> counts, std::size_t most_bytes,
                                      const Pass& pass);

}  // namespace lowroad

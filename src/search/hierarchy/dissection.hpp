#pragma once

// Nested dissection: split each connected region by a small separator, and then its parts.
//
// A. George, "Nested dissection of a regular finite element mesh", SIAM J. Numer. Anal. 10, 1973.

#include <optional>

#include "search/hierarchy/branches.hpp"

namespace lowroad {

/// The tree, and what else it takes to build on it.
struct Dissection {
  [[nodiscard]] std::size_t bytes() const {
    return tree.bytes() + cells.span().size_bytes() + directions.span().size_bytes();
  }

  SeparatorTree tree;
  /// By vertex.
  Pages<Cell> cells;
  /// For each cell in reading order, a bit for each direction that has an arc.
  Pages<std::uint16_t> directions;
  Branches branches;
};

/// `graph` has one plane, and an arc back for each arc. Nothing if a `Depth` cannot hold the
/// tree's.
std::optional<Dissection> dissect(const Graph& graph, const Pass& pass);

}  // namespace lowroad

#pragma once

// Nested dissection: split each connected region by a small separator, and then its parts.
//
// A. George, "Nested dissection of a regular finite element mesh", SIAM J. Numer. Anal. 10, 1973.

#include <optional>

#include "search/common/run.hpp"
#include "search/hierarchy/separator_tree.hpp"

namespace lowroad {

/// `graph` has one plane, and an arc back for each arc. Nothing if a `Depth` cannot hold the
/// tree's.
std::optional<Dissection> dissect(const Graph& graph, int threads, Run& run);

}  // namespace lowroad

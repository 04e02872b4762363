#pragma once

#include <span>
#include <vector>

#include "lowroad/solver.hpp"

namespace lowroad::bench {

/// The baseline for many queries: textbook A* with a binary heap and the octile distance, for 8
/// moves under the length model. It breaks ties toward the goal and resets only what a query
/// touched.
std::vector<double> plain_a_star(const GridView& grid, const Rules& rules,
                                 std::span<const Query> queries);

}  // namespace lowroad::bench

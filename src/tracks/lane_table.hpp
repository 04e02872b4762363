#pragma once

// The textbook table of a track: the cheapest total to each lane at each point, after any jumps
// there. It lies lane after lane, and is infinite where the player cannot be.

#include <cstdint>
#include <span>
#include <vector>

#include "lowroad/lanes.hpp"

namespace lowroad {

/// The arguments are ones that `Track` has accepted, and `rules` have their lanes set.
std::vector<double> lane_table(std::span<const std::int32_t> manholes, const LaneRules& rules);
std::vector<double> lane_table(const GridView& costs, const LaneRules& rules);

}  // namespace lowroad

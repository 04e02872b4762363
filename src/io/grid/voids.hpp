#pragma once

// The values that stand for missing ground by custom, in files that forgot to say so.

#include <vector>

#include "lowroad/grid.hpp"
#include "lowroad/rules.hpp"

namespace lowroad {

// Each gives those that the grid has, since every range of walls slows a search a little. A grid of
// one repeated value may stand in for an array that is elsewhere, and gets them all.

/// The largest `float` and `double`, and NetCDF's and Surfer's own.
std::vector<ValueRange> voids_among_costs(const GridView& grid);
/// The ends of the signed types, any value beyond 2e9 either way, and -9999, -99999 and -999999.
std::vector<ValueRange> voids_among_heights(const GridView& grid);

}  // namespace lowroad

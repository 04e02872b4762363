#pragma once

// Passes that reduce many numbers to a few.

#include <cstddef>

#include "graph/walls.hpp"
#include "kernels/kernel.hpp"

namespace lowroad {

/// What some cells hold, walls aside.
struct Tally {
  double lowest = infinity;
  double highest = 0;
  double sum = 0;
  std::size_t open = 0;
  bool whole = true;

  void add(const Tally& other);
};

/// One pass over all of `grid`, which is fastest along its rows.
Tally tally_costs(Kernel kernel, const GridView& grid, const Walls& walls);

/// The largest difference between two aligned lists of floats. `count` is a multiple of 8.
using WidestGap = float (*)(const float* a, const float* b, std::size_t count);

WidestGap widest_gap_for(Kernel kernel);

}  // namespace lowroad

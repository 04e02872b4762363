#pragma once

#include <cstddef>

#include "core/ground.hpp"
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

}  // namespace lowroad

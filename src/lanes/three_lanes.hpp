#pragma once

#include <cstdint>
#include <span>

#include "kernels/kernel.hpp"

namespace lowroad {

/// All that matters about a three-lane track so far.
struct ThreeLanes {
  unsigned cheapest;  ///< Bit `lane - 1` for each lane that takes the fewest jumps; never 0.
  std::int64_t jumps;
};

/// The state after `manholes`, which are from 0 to 3: the last point's, and then groups of four.
ThreeLanes advance_by_fours(Kernel kernel, ThreeLanes state,
                            std::span<const std::int32_t> manholes);

}  // namespace lowroad

#pragma once

#include <cstdint>
#include <span>

namespace lowroad {

/// All that matters about a three-lane track so far.
struct ThreeLanes {
  unsigned cheapest;  ///< Bit `lane - 1` for each lane that takes the fewest jumps; never 0.
  unsigned manhole;   ///< The last point's.
  std::int64_t jumps;
};

/// The state after `manholes`, which are from 0 to 3 and a multiple of four in number.
ThreeLanes advance_by_fours(ThreeLanes state, std::span<const std::int32_t> manholes);

}  // namespace lowroad

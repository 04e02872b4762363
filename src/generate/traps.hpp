#pragma once

// Openings of tracks on which wrong programs get a wrong total, whatever follows. There are three
// lanes or more, under the usual rules.

#include <cstdint>
#include <vector>

#include "generate/random.hpp"

namespace lowroad::generate {

/// This many tracks in a row hold every trap, even if each has room for only one.
inline constexpr std::int64_t trap_count = 3;

/// The shortest tracks that have room.
struct TrapLengths {
  std::int64_t for_any;
  std::int64_t for_all;
};
TrapLengths trap_lengths(std::int32_t lanes);

/// The first points of track number `track`, whose `length` is `for_any` at least. They catch a
/// start in any other lane, a jump that does not look ahead, and never jumping over a manhole.
std::vector<std::int32_t> tricky_opening(std::int64_t track, std::int64_t length,
                                         std::int32_t lanes, Random& random);

}  // namespace lowroad::generate

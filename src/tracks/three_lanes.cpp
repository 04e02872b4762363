// The automaton of cheapest_lanes.hpp for three lanes, four points at a time.
//
// A table row is chosen by the manholes alone, and packs the outcome for all seven sets of lanes
// into one word. So the only work that waits for the previous step is one shift.

#include "tracks/cheapest_lanes.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "kernels/tracks/tracks.hpp"
#include "platform/threads.hpp"

namespace lowroad {
namespace {

// An outcome is where the next set's outcome lies in a row (6 bits), then the jumps (3 bits).
constexpr unsigned outcome_bits = 9;
constexpr unsigned shift_bits = 6;
constexpr unsigned all_lanes = 0b111;

/// Indexed by five manholes of two bits each, the earliest lowest: the last point's and four new.
using Table = std::array<std::uint64_t, 1024>;

constexpr unsigned shift_of(unsigned cheapest) { return (cheapest - 1) * outcome_bits; }
constexpr unsigned bit_of(unsigned manhole) { return (1U << manhole) >> 1U; }

std::uint64_t outcome_of(unsigned cheapest, unsigned manholes) {
  unsigned jumps = 0;
  for (int point = 0; point < 4; ++point, manholes >>= 2U) {
    const unsigned closed = bit_of(manholes >> 2U & 3U);
    const bool cornered = cheapest == closed;
    cheapest = (cornered ? all_lanes & ~bit_of(manholes & 3U) : cheapest) & ~closed;
    jumps += cornered ? 1 : 0;
  }
  return jumps << shift_bits | shift_of(cheapest);
}

Table make_table() {
  Table table{};
  for (unsigned manholes = 0; manholes < table.size(); ++manholes) {
    for (unsigned cheapest = 1; cheapest <= all_lanes; ++cheapest) {
      table[manholes] |= outcome_of(cheapest, manholes) << shift_of(cheapest);
    }
  }
  return table;
}

// A child that was forked while another thread made the table would wait for it for good.
const Table& outcomes() {
  const std::scoped_lock lock(fork_safe_mutex(&all_lanes));
  static const Table table = make_table();
  return table;
}

}  // namespace

ThreeLanes advance_by_fours(Kernel kernel, ThreeLanes state,
                            std::span<const std::int32_t> manholes) {
  const Table& table = outcomes();
  const std::size_t groups = manholes.size() / 4;
  std::array<std::uint16_t, most_packed> room;
  std::uint64_t outcome = shift_of(state.cheapest);
  for (std::size_t first = 0; first < groups; first += room.size()) {
    const std::span rows(room.data(), std::min(groups - first, room.size()));
    pack_manholes(kernel, &manholes[4 * first], rows);
    std::uint64_t jumps = 0;
#pragma GCC unroll 4
    for (const std::uint16_t row : rows) {
      outcome = table[row] >> (outcome & 63U);
      jumps += outcome & 7U << shift_bits;
    }
    state.jumps += static_cast<std::int64_t>(jumps >> shift_bits);
  }
  state.cheapest = static_cast<unsigned>(outcome & 63U) / outcome_bits + 1;
  return state;
}

}  // namespace lowroad

// Tracks of one-byte costs with no walls and a whole switch cost, in 16-bit totals.
//
// With no walls, no lane can fall far behind the best, so totals counted from the best one stay
// small however long the track is. Whole numbers also add in any order, so adjacent jumps spread by
// a prefix scan with no branch. The lanes are striped as in lanes.hpp, eight to a vector, and the
// places past the last lane repeat it, which changes no total.

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <vector>

#include "graph/stored.hpp"
#include "kernels/tracks/tracks.hpp"
#include "platform/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE::bytes {

#if HWY_TARGET == HWY_SCALAR
inline bool sweep_byte_lanes(const ByteSweep& /*sweep*/) { return false; }
#else
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Shorts = hn::Full128<std::int16_t>;
using Vector = hn::Vec<Shorts>;
constexpr Shorts d;
inline constexpr std::size_t width = 8;
constexpr std::int16_t most = 32767;

/// Writes `width` points of one vector of lanes.
HWY_INLINE void copy_square(const std::uint8_t* const* rows, std::size_t point, std::int16_t* out,
                            std::size_t stride) {
  std::array<Vector, width> square;
  for (std::size_t slot = 0; slot < width; ++slot) {
    square[slot] =
        hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, Shorts>(), rows[slot] + point));
  }
  // Three perfect shuffles transpose it.
  for (int round = 0; round < 3; ++round) {
    const std::array<Vector, width> before = square;
    for (std::size_t pair = 0; pair < width / 2; ++pair) {
      square[2 * pair] = hn::InterleaveLower(d, before[pair], before[pair + width / 2]);
      square[2 * pair + 1] = hn::InterleaveUpper(d, before[pair], before[pair + width / 2]);
    }
  }
  for (std::size_t slot = 0; slot < width; ++slot) hn::StoreU(square[slot], d, out + slot * stride);
}

/// `values` moved `Slots` slots up or, if that is negative, down, with `most` behind them.
template <int Slots>
HWY_INLINE Vector moved(Vector values) {
  if constexpr (Slots > 0) {
    return hn::CombineShiftRightBytes<16 - 2 * Slots>(d, values, hn::Set(d, most));
  } else {
    return hn::CombineShiftRightBytes<-2 * Slots>(d, hn::Set(d, most), values);
  }
}

/// What enters each stripe from those below it (1) or above it (-1), given what leaves each one.
/// Crossing a whole stripe costs `across`.
template <int Direction>
HWY_INLINE Vector entering(Vector leaving, Vector across) {
  Vector best = moved<Direction>(leaving);
  best = hn::Min(best, hn::SaturatedAdd(moved<Direction>(best), across));
  across = hn::SaturatedAdd(across, across);
  best = hn::Min(best, hn::SaturatedAdd(moved<2 * Direction>(best), across));
  across = hn::SaturatedAdd(across, across);
  return hn::Min(best, hn::SaturatedAdd(moved<4 * Direction>(best), across));
}

void sweep_adjacent(const std::int16_t* costs, std::int16_t* totals, std::size_t size,
                    Vector price) {
  const Vector across = hn::Mul(price, hn::Set(d, static_cast<std::int16_t>(size / width)));
  for (std::size_t point = 0; point < ByteSweep::block; ++point, costs += size) {
    Vector rising = hn::Set(d, most);
    Vector falling = rising;
    for (std::size_t at = 0; at < size; at += width) {
      rising = hn::Min(hn::LoadU(d, totals + at), hn::SaturatedAdd(rising, price));
      falling = hn::Min(hn::LoadU(d, totals + size - width - at), hn::SaturatedAdd(falling, price));
    }
    rising = entering<1>(rising, across);
    falling = entering<-1>(falling, across);
    for (std::size_t at = 0; at < size; at += width) {
      rising = hn::Min(hn::LoadU(d, totals + at), hn::SaturatedAdd(rising, price));
      hn::StoreU(rising, d, totals + at);
    }
    for (std::size_t end = size; end > 0; end -= width) {
      falling = hn::Min(hn::LoadU(d, totals + end - width), hn::SaturatedAdd(falling, price));
      hn::StoreU(hn::Add(falling, hn::LoadU(d, costs + end - width)), d, totals + end - width);
    }
  }
}

/// The lowest of `totals` is 0.
void sweep_free(const std::int16_t* costs, std::int16_t* totals, std::size_t size, Vector price) {
  Vector offer = price;
  for (std::size_t point = 0; point < ByteSweep::block; ++point, costs += size) {
    Vector lowest = hn::Set(d, most);
    for (std::size_t at = 0; at < size; at += width) {
      const Vector next =
          hn::Add(hn::Min(hn::LoadU(d, totals + at), offer), hn::LoadU(d, costs + at));
      hn::StoreU(next, d, totals + at);
      lowest = hn::Min(lowest, next);
    }
    lowest = hn::Min(lowest, hn::CombineShiftRightBytes<8>(d, lowest, lowest));
    lowest = hn::Min(lowest, hn::CombineShiftRightBytes<4>(d, lowest, lowest));
    lowest = hn::Min(lowest, hn::CombineShiftRightBytes<2>(d, lowest, lowest));
    offer = hn::SaturatedAdd(lowest, price);
  }
}

}  // namespace

inline bool sweep_byte_lanes(const ByteSweep& sweep) {
  const std::size_t lanes = sweep.arrived.size();
  const Stripes stripes{lanes, width, (lanes + width - 1) / width};
  const std::size_t size = stripes.size();
  double base = *std::min_element(sweep.arrived.begin(), sweep.arrived.end());
  std::vector<const std::uint8_t*> rows(size);
  std::vector<std::int16_t> totals(size);
  for (std::size_t lane = 0; lane < size; ++lane) {
    const auto row = static_cast<std::int32_t>(std::min(lane, lanes - 1));
    rows[stripes.place_of(lane)] =
        reinterpret_cast<const std::uint8_t*>(address_of(sweep.grid, {row, sweep.first}));
    totals[stripes.place_of(lane)] = static_cast<std::int16_t>(sweep.arrived[row] - base);
  }
  std::vector<std::int16_t> costs(ByteSweep::block * size);
  for (std::size_t first = 0; first < sweep.points; first += ByteSweep::block) {
    for (std::size_t at = 0; at < size; at += width) {
      for (std::size_t point = 0; point < ByteSweep::block; point += width) {
        copy_square(&rows[at], first + point, &costs[point * size + at], size);
      }
    }
    const std::size_t next = std::min(first + 2 * ByteSweep::block, sweep.points) - 1;
    for (const std::uint8_t* row : rows) prefetch(row + next);
    (sweep.adjacent ? sweep_adjacent : sweep_free)(costs.data(), totals.data(), size,
                                                   hn::Set(d, sweep.switch_cost));
    std::int16_t best = most;
    for (const std::int16_t total : totals) best = std::min(best, total);
    for (std::int16_t& total : totals) total = static_cast<std::int16_t>(total - best);
    base += best;
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    sweep.arrived[lane] = base + totals[stripes.place_of(lane)];
  }
  return true;
}
#endif

}  // namespace lowroad::HWY_NAMESPACE::bytes
HWY_AFTER_NAMESPACE();

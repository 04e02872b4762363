#include "kernels/reductions.hpp"

#include <algorithm>
#include <array>

#include "kernels/targets.hpp"
#include "platform/pages.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/reductions.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <numeric>

#include "kernels/wasm_doubles.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t chunk_cells = 2048;

// Sums are kept as the widest vectors would keep them. They then round alike on every kernel, and
// so does each choice that rests on the mean cost.
template <typename Real>
constexpr std::size_t summed_lanes = 32 / sizeof(Real);

// `count` is a multiple of the summed lanes.
template <typename Real>
Tally tally_chunk(const Real* values, std::size_t count, const Walls& walls) {
  const hn::ScalableTag<Real> d;
  const hn::RebindToSigned<decltype(d)> di;
  const auto wall = hn::Set(d, static_cast<Real>(infinity));
  auto lowest = wall;
  auto highest = hn::Zero(d);
  constexpr std::size_t parts = summed_lanes<Real> / hn::MaxLanes(d);
  decltype(highest) sums[parts];
  for (auto& sum : sums) sum = hn::Zero(d);
  auto fractions = hn::Zero(d);
  auto open_cells = hn::Zero(di);
  for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
    fetch_ahead(values + at, 1);
    const auto value = hn::LoadU(d, values + at);
    auto open = hn::Lt(value, wall);
    for (const ValueRange& range : walls.ranges()) {
      open = hn::AndNot(hn::And(hn::Ge(value, hn::Set(d, static_cast<Real>(range.low))),
                                hn::Le(value, hn::Set(d, static_cast<Real>(range.high)))),
                        open);
    }
    const auto cost = hn::IfThenElseZero(open, value);
    lowest = hn::Min(lowest, hn::IfThenElse(open, value, wall));
    highest = hn::Max(highest, cost);
    auto& sum = sums[at / hn::Lanes(d) % parts];
    sum = hn::Add(sum, cost);
    fractions = hn::Or(fractions, hn::IfThenZeroElse(hn::Eq(cost, hn::Floor(cost)), wall));
    open_cells = hn::Sub(open_cells, hn::BitCast(di, hn::VecFromMask(d, open)));
  }
  std::array<Real, summed_lanes<Real>> summed;
  for (std::size_t part = 0; part < parts; ++part)
    hn::StoreU(sums[part], d, &summed[part * hn::Lanes(d)]);
  return {hn::GetLane(hn::MinOfLanes(d, lowest)), hn::GetLane(hn::MaxOfLanes(d, highest)),
          std::accumulate(summed.begin(), summed.end(), 0.0),
          static_cast<std::size_t>(hn::GetLane(hn::SumOfLanes(di, open_cells))),
          hn::AllTrue(d, hn::Eq(fractions, hn::Zero(d)))};
}

// `count` is a multiple of the vector's lanes. Signed bytes are moved up by 128 meanwhile.
template <typename Stored>
Tally tally_bytes(const std::uint8_t* values, std::size_t count, const Walls& walls) {
  constexpr int bias = -std::numeric_limits<Stored>::min();
  const hn::ScalableTag<std::uint8_t> d;
  const hn::ScalableTag<std::uint64_t> sums;
  const auto biased = [&](double value) HWY_ATTR {
    return hn::Set(d, static_cast<std::uint8_t>(std::clamp(value + bias, 0.0, 255.0)));
  };
  auto lowest = hn::Set(d, 255);
  auto highest = hn::Zero(d);
  auto sum = hn::Zero(sums);
  std::size_t open = count;
  for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
    const auto value = hn::Xor(hn::LoadU(d, values + at), hn::Set(d, bias));
    auto wall = hn::FirstN(d, 0);
    for (const auto [low, high] : walls.ranges()) {
      wall = hn::Or(wall, hn::Eq(value, hn::Min(hn::Max(value, biased(low)), biased(high))));
    }
    lowest = hn::Min(lowest, hn::Or(value, hn::VecFromMask(d, wall)));
    highest = hn::Max(highest, hn::IfThenZeroElse(wall, value));
    sum = hn::Add(sum, hn::SumsOf8(hn::IfThenZeroElse(wall, value)));
    open -= hn::CountTrue(d, wall);
  }
  if (open == 0) return {};
  HWY_ALIGN std::uint8_t lows[hn::MaxLanes(d)], highs[hn::MaxLanes(d)];
  hn::Store(lowest, d, lows);
  hn::Store(highest, d, highs);
  return {static_cast<double>(std::ranges::min(lows) - bias),
          static_cast<double>(std::ranges::max(highs) - bias),
          static_cast<double>(hn::GetLane(hn::SumOfLanes(sums, sum))) -
              bias * static_cast<double>(open),
          open, true};
}

template <typename Stored, typename Real>
HWY_INLINE void widen(const std::byte* HWY_RESTRICT from, std::ptrdiff_t stride, std::size_t count,
                      Real* HWY_RESTRICT to) {
  for (std::size_t at = 0; at < count; ++at) {
    to[at] =
        static_cast<Real>(read_stored<Stored>(from + static_cast<std::ptrdiff_t>(at) * stride));
  }
}

template <typename Stored>
Tally tally_stored(const GridView& grid, const Walls& walls) {
  using Real =
      std::conditional_t<sizeof(Stored) <= 2 || std::is_same_v<Stored, float>, float, double>;
  constexpr std::size_t lanes = summed_lanes<Real>;
  const auto cols = static_cast<std::size_t>(grid.cols());
  const bool packed = grid.col_stride() == sizeof(Stored);
  std::array<Real, chunk_cells> buffer;
  std::size_t held = 0;
  Tally tally;
  for (Cell at; at.row < grid.rows(); ++at.row) {
    for (std::size_t done = 0, count = 0; done < cols; done += count) {
      at.col = static_cast<std::int32_t>(done);
      const std::byte* const from = address_of(grid, at);
      const bool aligned = reinterpret_cast<std::uintptr_t>(from) % alignof(Real) == 0;
      if (std::is_same_v<Stored, Real> && packed && aligned && cols - done >= 256) {
        count = (cols - done) / lanes * lanes;
        tally.add(tally_chunk(reinterpret_cast<const Real*>(from), count, walls));
        continue;
      }
      if constexpr (sizeof(Stored) == 1) {
        if (packed && cols - done >= 256) {
          count = (cols - done) / 32 * 32;
          tally.add(tally_bytes<Stored>(reinterpret_cast<const std::uint8_t*>(from), count, walls));
          continue;
        }
      }
      count = std::min(cols - done, chunk_cells - held);
      if (packed) {
        widen<Stored>(from, sizeof(Stored), count, &buffer[held]);
      } else {
        widen<Stored>(from, grid.col_stride(), count, &buffer[held]);
      }
      held = (held + count) % chunk_cells;
      if (held == 0) tally.add(tally_chunk(buffer.data(), chunk_cells, walls));
    }
  }
  while (held % lanes != 0) buffer[held++] = static_cast<Real>(infinity);
  tally.add(tally_chunk(buffer.data(), held, walls));
  return tally;
}

}  // namespace

Tally tally_any(const GridView& grid, const Walls& walls) {
  return with_stored_type(grid.type(), []<typename Stored>(std::type_identity<Stored>) {
    return &tally_stored<Stored>;
  })(grid, walls);
}

float widest_gap(const float* a, const float* b, std::size_t count) {
  const hn::ScalableTag<float> d;
  auto widest = hn::Zero(d);
  for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
    widest = hn::Max(widest, hn::AbsDiff(hn::Load(d, a + at), hn::Load(d, b + at)));
  }
  return hn::GetLane(hn::MaxOfLanes(d, widest));
}

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lowroad {

void Tally::add(const Tally& other) {
  lowest = std::min(lowest, other.lowest);
  highest = std::max(highest, other.highest);
  sum += other.sum;
  open += other.open;
  whole = whole && other.whole;
}

Tally tally_costs(Kernel kernel, const GridView& grid, const Walls& walls) {
  return LOWROAD_FOR_KERNEL(kernel, tally_any)(grid, walls);
}

WidestGap widest_gap_for(Kernel kernel) { return LOWROAD_FOR_KERNEL(kernel, widest_gap); }

}  // namespace lowroad
#endif

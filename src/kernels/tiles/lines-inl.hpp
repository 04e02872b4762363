// Turning one line of totals between its stored form and its form in the lanes.

#include <algorithm>

#include "kernels/tiles/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

/// What merging some lines into an edge changed.
template <typename Code>
struct Gain {
  Code best = 0;  ///< The highest code that rose; 0 if none did.
  int newly_reached = 0;
  unsigned cells = 0;  ///< As `Offer::cells`.
};

template <typename Lane>
class Lines;

template <>
class Lines<double> {
 public:
  using Code = WideCode;

  void choose_base(const TileVisit& /*visit*/, std::size_t /*edge_length*/) {}

  [[nodiscard]] static double in_lane(double total) { return total; }
  [[nodiscard]] static double reached_total(Code code) { return total_of(code); }

  static HWY_INLINE void decode(const Code* codes, double* line) {
    for (int at = 0; at < tile_side; at += lanes_of<double>) {
      store(flipped(hn::Load(Tag<Code>(), codes + at)), line + at);
    }
  }

  static HWY_INLINE void merge(const double* line, Code* codes, Gain<Code>& gain) {
    const Tag<double> d;
    const Tag<Code> dc;
    auto lowest = all(infinity);
    for (int at = 0; at < tile_side; at += lanes_of<double>) {
      const auto before = flipped(hn::Load(dc, codes + at));
      const auto now = load(line + at);
      const auto better = hn::Lt(now, before);
      std::uint8_t bits[8];
      hn::StoreMaskBits(d, better, bits);
      gain.cells |= unsigned{bits[0]} << at;
      lowest = hn::Min(lowest, hn::IfThenElse(better, now, all(infinity)));
      gain.newly_reached +=
          static_cast<int>(hn::CountTrue(d, hn::And(better, hn::Eq(before, all(infinity)))));
      hn::Store(hn::Sub(all(unreached_bits), hn::BitCast(dc, hn::Min(now, before))), dc,
                codes + at);
    }
    gain.best = std::max(gain.best, wide_code(hn::GetLane(hn::MinOfLanes(d, lowest))));
  }

  /// The totals of a vector's worth of doubles.
  [[nodiscard]] static HWY_INLINE Vector<double> totals(const double* line) {
    return hn::LoadU(Tag<double>(), line);
  }

 private:
  static constexpr Code unreached_bits = std::bit_cast<Code>(infinity);

  static HWY_INLINE Vector<double> flipped(Vector<Code> codes) {
    return hn::BitCast(Tag<double>(), hn::Sub(all(unreached_bits), codes));
  }
};

/// A total too far above the base is held as `too_high`, so that it never passes for unreached.
template <>
class Lines<Narrow> {
 public:
  using Code = NarrowCode;
  static constexpr Narrow too_high = 0xFFFE;

  HWY_INLINE void choose_base(const TileVisit& visit, std::size_t edge_length) {
    const Tag<Code> dc;
    auto best = all(narrow_code(narrow_ceiling + 0x1p17));
    for (const void* edge : visit.edges) {
      if (edge == nullptr) continue;
      const auto* const codes = static_cast<const Code*>(edge);
      for (const Code* line = codes; line < codes + edge_length; line += tile_side) {
        for (int at = 0; at < tile_side; at += lanes_of<Code>)
          best = hn::Max(best, load(line + at));
      }
    }
    base_ = hn::GetLane(hn::MaxOfLanes(dc, best));
    for (const Source& seed : visit.seeds) base_ = std::max(base_, narrow_code(seed.total));
  }

  [[nodiscard]] Narrow in_lane(double total) const {
    return static_cast<Narrow>(std::min<Code>(base_ - narrow_code(total), too_high));
  }

  /// `total_of` without its branch.
  [[nodiscard]] static double reached_total(Code code) { return ~code; }

  HWY_INLINE void decode(const Code* codes, Narrow* line) const {
    const Tag<Code> dc;
    const hn::Rebind<Narrow, Tag<Code>> dn;
    for (int at = 0; at < tile_side; at += lanes_of<Code>) {
      const auto code = load(codes + at);
      const auto above = hn::Min(hn::Sub(all(base_), code), all<Code>(too_high));
      const auto held = hn::Sub(above, hn::VecFromMask(dc, hn::Eq(code, hn::Zero(dc))));
      hn::Store(hn::DemoteTo(dn, hn::BitCast(Tag<std::int32_t>(), held)), dn, line + at);
    }
  }

  HWY_INLINE void merge(const Narrow* line, Code* codes, Gain<Code>& gain) const {
    const Tag<Code> dc;
    const hn::Rebind<Narrow, Tag<Code>> dn;
    auto best = all(gain.best);
    for (int at = 0; at < tile_side; at += lanes_of<Code>) {
      const auto before = load(codes + at);
      const auto above = hn::PromoteTo(dc, hn::Load(dn, line + at));
      const auto unreached = hn::Eq(above, all<Code>(blocked<Narrow>));
      const auto now = hn::Max(before, hn::IfThenZeroElse(unreached, hn::Sub(all(base_), above)));
      best = hn::Max(best, hn::IfThenZeroElse(hn::Eq(now, before), now));
      gain.newly_reached +=
          static_cast<int>(hn::CountTrue(dc, hn::AndNot(unreached, hn::Eq(before, hn::Zero(dc)))));
      store(now, codes + at);
    }
    gain.best = hn::GetLane(hn::MaxOfLanes(dc, best));
  }

  [[nodiscard]] HWY_INLINE Vector<double> totals(const Narrow* line) const {
    const Tag<double> d;
    const hn::Rebind<std::int32_t, Tag<double>> di;
    const hn::Rebind<Narrow, Tag<double>> dn;
    const auto above = hn::PromoteTo(d, hn::PromoteTo(di, hn::LoadU(dn, line)));
    return hn::IfThenElse(hn::Eq(above, all<double>(blocked<Narrow>)), all(infinity),
                          hn::Add(above, all<double>(~base_)));
  }

 private:
  Code base_;
};

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Turning one line of totals between its stored form and its form in the lanes.

#include <algorithm>

#include "kernels/tiles/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

template <typename Lane>
class Lines;

template <>
class Lines<double> {
 public:
  using Code = WideCode;

  void choose_base(const std::array<const Code*, 4>& /*edges*/, int /*lines*/,
                   std::span<const TileSeed> /*seeds*/) {}

  [[nodiscard]] static double in_lane(double total) { return total; }
  [[nodiscard]] static double total_of(double held) { return held; }

  static HWY_INLINE void decode(const Code* codes, double* line) {
    for (int at = 0; at < tile_side; at += lanes_of<double>) {
      store(flipped(hn::Load(Tag<Code>(), codes + at)), line + at);
    }
  }

  static HWY_INLINE void merge(const double* line, Code* codes) {
    for (int at = 0; at < tile_side; at += lanes_of<double>) {
      const auto lower = hn::Min(load(line + at), flipped(load(codes + at)));
      store(hn::Sub(all(unreached_bits), hn::BitCast(Tag<Code>(), lower)), codes + at);
    }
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

  HWY_INLINE void choose_base(const std::array<const Code*, 4>& edges, int lines,
                              std::span<const TileSeed> seeds) {
    auto best = all(narrow_code(narrow_ceiling + 0x1p17));
    for (int first = 0; first < lines * tile_side; first += tile_side) {
      for (const Code* const codes : edges) {
        for (int at = 0; at < tile_side; at += lanes_of<Code>)
          best = hn::Max(best, load(codes + first + at));
      }
    }
    base_ = hn::GetLane(hn::MaxOfLanes(Tag<Code>(), best));
    for (const TileSeed& seed : seeds) base_ = std::max(base_, narrow_code(seed.total));
  }

  [[nodiscard]] Narrow in_lane(double total) const {
    return static_cast<Narrow>(std::min<Code>(base_ - narrow_code(total), too_high));
  }

  /// For one that is reached.
  [[nodiscard]] double total_of(Narrow held) const {
    return static_cast<double>(std::int64_t{~base_} + held);
  }

  HWY_INLINE void decode(const Code* codes, Narrow* line) const {
    const Tag<Code> dc;
    const hn::Rebind<Narrow, Tag<Code>> dn;
    const auto base = all(base_);
    for (int at = 0; at < tile_side; at += lanes_of<Code>) {
      const auto code = load(codes + at);
      const auto above = hn::Min(hn::Sub(base, code), all<Code>(too_high));
      const auto held = hn::Sub(above, hn::VecFromMask(dc, hn::Eq(code, hn::Zero(dc))));
      hn::Store(hn::DemoteTo(dn, hn::BitCast(Tag<std::int32_t>(), held)), dn, line + at);
    }
  }

  HWY_INLINE void merge(const Narrow* line, Code* codes) const {
    const hn::Rebind<Narrow, Tag<Code>> dn;
    const auto base = all(base_);
    for (int at = 0; at < tile_side; at += lanes_of<Code>) {
      const auto above = hn::PromoteTo(Tag<Code>(), hn::Load(dn, line + at));
      const auto unreached = hn::Eq(above, all<Code>(blocked<Narrow>));
      store(hn::Max(load(codes + at), hn::IfThenZeroElse(unreached, hn::Sub(base, above))),
            codes + at);
    }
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

// The scalar relaxation of one cell, done in every lane.

#if defined(LOWROAD_TILE_RELAX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LOWROAD_TILE_RELAX_INL
#undef LOWROAD_TILE_RELAX_INL
#else
#define LOWROAD_TILE_RELAX_INL
#endif

#include "kernels/tile_block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

/// The rules that a sweep is compiled for. `some_moves` shuts directions at run time.
struct Shape {
  int moves = 4;
  bool length = false;
  bool some_moves = false;
  Diagonals diagonals = Diagonals::always;
};

/// The directions of the steps into a cell, named for where they come from in the sweep's order.
struct Inflow {
  int beside, above, above_behind, above_ahead;

  static constexpr Inflow of(int down, int right) {
    if (down > 0) return right > 0 ? Inflow{2, 4, 3, 5} : Inflow{6, 4, 5, 3};
    return right > 0 ? Inflow{2, 0, 1, 7} : Inflow{6, 0, 7, 1};
  }

  [[nodiscard]] constexpr unsigned directions() const {
    return 1U << beside | 1U << above | 1U << above_behind | 1U << above_ahead;
  }
};

template <typename Lane>
HWY_INLINE Vector<Lane> plus(Vector<Lane> total, Vector<Lane> cost) {
  if constexpr (std::is_same_v<Lane, Narrow>) {
    return hn::SaturatedAdd(total, cost);
  } else {
    return hn::Add(total, cost);
  }
}

template <typename Lane>
HWY_INLINE bool any_bits(Vector<Lane> bits) {
  const hn::RebindToUnsigned<Tag<Lane>> du;
  return !hn::AllTrue(du, hn::Eq(hn::BitCast(du, bits), hn::Zero(du)));
}

/// A cell's total and cost in every lane.
template <typename Lane>
struct Spot {
  Vector<Lane> total, cost;
};

/// The relaxation of one cell.
template <typename Lane, Shape shape>
class Relaxer {
  using V = Vector<Lane>;

 public:
  HWY_INLINE Relaxer(const Steps& steps, Inflow inflow, unsigned directions)
      : beside_(way(steps, inflow.beside, directions)),
        above_(way(steps, inflow.above, directions)),
        behind_(way(steps, inflow.above_behind, directions)),
        ahead_(way(steps, inflow.above_ahead, directions)),
        tall_weight_(way(steps, 8, directions).weight),
        wide_weight_(way(steps, 9, directions).weight) {}

  /// `here`'s new total from the two straight steps.
  [[nodiscard]] HWY_INLINE V straight(Spot<Lane> here, Spot<Lane> beside, Spot<Lane> above) const {
    if constexpr (shape.length || shape.moves > 4) {
      // The cell beside was only just finished, so it comes last.
      return hn::Min(hn::Min(here.total, step(above, here, above_)), step(beside, here, beside_));
    } else {
      const V nearest = hn::Min(leaving(above.total, above_), leaving(beside.total, beside_));
      return hn::Min(here.total, plus<Lane>(nearest, here.cost));
    }
  }

  /// `here`'s new total from the two diagonal steps. `next_cost` is the cost of the cell after it.
  [[nodiscard]] HWY_INLINE V diagonal(Spot<Lane> here, Spot<Lane> behind, Spot<Lane> ahead,
                                      V above_cost, V beside_cost, V next_cost) const {
    behind.total = gated(behind.total, above_cost, beside_cost);
    ahead.total = gated(ahead.total, above_cost, next_cost);
    if constexpr (shape.length) {
      return hn::Min(here.total,
                     hn::Min(step(behind, here, behind_), step(ahead, here, behind_, ahead_)));
    } else {
      const V nearest = hn::Min(leaving(behind.total, behind_), leaving(ahead.total, ahead_));
      return hn::Min(here.total, plus<Lane>(nearest, here.cost));
    }
  }

  /// `here`'s new total from the four knight's steps out of the rows that lie `up` from it.
  [[nodiscard]] HWY_INLINE V knights(Spot<Lane> here, const Lane* total, const Lane* cost,
                                     std::ptrdiff_t up) const {
    for (const std::ptrdiff_t side : {-Block<Lane>::right, Block<Lane>::right}) {
      const V corner = load(cost + up + side);
      const V tall =
          hn::Add(hn::Add(load(cost + 2 * up + side), here.cost), hn::Add(corner, load(cost + up)));
      const V wide = hn::Add(hn::Add(load(cost + up + 2 * side), here.cost),
                             hn::Add(corner, load(cost + side)));
      here.total = hn::Min(
          here.total, hn::Min(hn::Add(load(total + 2 * up + side), hn::Mul(tall, tall_weight_)),
                              hn::Add(load(total + up + 2 * side), hn::Mul(wide, wide_weight_))));
    }
    return here.total;
  }

 private:
  struct Way {
    V weight;
    V floor;  // `blocked` if the direction is not allowed, else 0.
  };

  static HWY_INLINE Way way(const Steps& steps, int direction, unsigned directions) {
    const Lane weight = shape.length ? static_cast<Lane>(steps.toward(direction).weight) : Lane{0};
    return {all(weight), all((directions >> direction & 1U) != 0 ? Lane{0} : blocked<Lane>)};
  }

  static HWY_INLINE V leaving(V total, const Way& way) {
    return shape.some_moves ? hn::Max(total, way.floor) : total;
  }

  static HWY_INLINE V step(Spot<Lane> from, Spot<Lane> to, const Way& way) {
    return step(from, to, way, way);
  }

  // Both diagonals are as long, and sharing their weight saves a register.
  static HWY_INLINE V step(Spot<Lane> from, Spot<Lane> to, const Way& as_long, const Way& way) {
    if constexpr (shape.length) {
      return hn::Add(leaving(from.total, way),
                     hn::Mul(hn::Add(from.cost, to.cost), as_long.weight));
    } else {
      return plus<Lane>(leaving(from.total, way), to.cost);
    }
  }

  static HWY_INLINE V gated(V total, V side, V other_side) {
    if constexpr (shape.diagonals == Diagonals::always) return total;
    const V deciding = shape.diagonals == Diagonals::both_open ? hn::Max(side, other_side)
                                                               : hn::Min(side, other_side);
    return hn::Max(total, hn::IfThenElseZero(hn::Eq(deciding, all(blocked<Lane>)), deciding));
  }

  Way beside_, above_, behind_, ahead_;
  V tall_weight_, wide_weight_;
};

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

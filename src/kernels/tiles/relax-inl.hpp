// The scalar relaxation of one cell, done in every lane.

#include "kernels/tiles/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

/// The rules that a sweep is compiled for. `some_moves` shuts directions at run time.
struct Shape {
  int moves = 4;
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

/// A vector as the `Number` of a price. A price is compiled for no instruction set, so it could not
/// force these inline; they are inlined once it has been, into a sweep. A copy constructor of its
/// own keeps the calling convention the same on both sides.
template <typename Lane>
struct Numbers {
  explicit Numbers(const Vector<Lane>& vector) : lanes(vector) {}
  Numbers(const Numbers& other) : lanes(other.lanes) {}  // NOLINT(modernize-use-equals-default)

  Numbers operator+(const Numbers& other) const { return Numbers(plus<Lane>(lanes, other.lanes)); }

  Numbers operator*(const Numbers& other) const { return Numbers(hn::Mul(lanes, other.lanes)); }

  Vector<Lane> lanes;
};

template <typename Lane>
Numbers<Lane> max(const Numbers<Lane>& a, const Numbers<Lane>& b) {
  return Numbers<Lane>(hn::Max(a.lanes, b.lanes));
}

/// A cell's total and cost in every lane.
template <typename Lane>
struct Spot {
  Vector<Lane> total, cost;
};

/// The relaxation of one cell.
template <typename Lane, StepPrice P, Shape shape>
class Relaxer {
  using V = Vector<Lane>;
  using N = Numbers<Lane>;

 public:
  HWY_INLINE Relaxer(const Steps& steps, Inflow inflow, unsigned directions)
      : price_(*std::get_if<P>(&steps.price())),
        beside_(way(steps, inflow.beside, directions)),
        above_(way(steps, inflow.above, directions)),
        behind_(way(steps, inflow.above_behind, directions)),
        ahead_(way(steps, inflow.above_ahead, directions)),
        tall_weight_(way(steps, 8, directions).weight),
        wide_weight_(way(steps, 9, directions).weight) {}

  /// `here`'s new total from the two straight steps.
  [[nodiscard]] HWY_INLINE V straight(Spot<Lane> here, Spot<Lane> beside, Spot<Lane> above) const {
    if constexpr (!P::shortcuts.first_touch_is_final || shape.moves > 4) {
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
    if constexpr (!P::shortcuts.first_touch_is_final) {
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
      const auto leap = [&](std::ptrdiff_t from, std::ptrdiff_t crossed, V weight) HWY_ATTR {
        const N paid =
            price_.cost(step_across(N(load(cost + from)), N(here.cost), N(load(cost + up + side)),
                                    N(load(cost + crossed)), N(weight)));
        return hn::Add(load(total + from), paid.lanes);
      };
      here.total = hn::Min(here.total, hn::Min(leap(2 * up + side, up, tall_weight_),
                                               leap(up + 2 * side, side, wide_weight_)));
    }
    return here.total;
  }

 private:
  struct Way {
    V weight;
    V floor;  // `blocked` if the direction is not allowed, else 0.
  };

  static HWY_INLINE Way way(const Steps& steps, int direction, unsigned directions) {
    const Lane weight =
        P::shortcuts.whole ? Lane{0} : static_cast<Lane>(steps.toward(direction).weight);
    return {all(weight), all((directions >> direction & 1U) != 0 ? Lane{0} : blocked<Lane>)};
  }

  static HWY_INLINE V leaving(V total, const Way& way) {
    return shape.some_moves ? hn::Max(total, way.floor) : total;
  }

  HWY_INLINE V step(Spot<Lane> from, Spot<Lane> to, const Way& way) const {
    return step(from, to, way, way);
  }

  // Both diagonals are as long, and sharing their weight saves a register.
  HWY_INLINE V step(Spot<Lane> from, Spot<Lane> to, const Way& as_long, const Way& way) const {
    const N paid = price_.cost(step_between(N(from.cost), N(to.cost), N(as_long.weight)));
    return plus<Lane>(leaving(from.total, way), paid.lanes);
  }

  static HWY_INLINE V gated(V total, V side, V other_side) {
    if constexpr (shape.diagonals == Diagonals::always) return total;
    const V deciding = shape.diagonals == Diagonals::both_open ? hn::Max(side, other_side)
                                                               : hn::Min(side, other_side);
    return hn::Max(total, hn::IfThenElseZero(hn::Eq(deciding, all(blocked<Lane>)), deciding));
  }

  P price_;
  Way beside_, above_, behind_, ahead_;
  V tall_weight_, wide_weight_;
};

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// The scalar relaxation of one cell, done in every lane.

#include "kernels/tiles/numbers-inl.hpp"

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
HWY_INLINE bool any_bits(Vector<Lane> bits) {
  const hn::RebindToUnsigned<Tag<Lane>> du;
  return !hn::AllTrue(du, hn::Eq(hn::BitCast(du, bits), hn::Zero(du)));
}

/// A cell's total and cost in every lane.
template <typename Lane>
struct Spot {
  Vector<Lane> total, cost;
};

/// `Step::weight` for the steps into a row, in every lane.
template <typename Lane>
struct Weights {
  /// For a sweep that goes `down`, which is 1 or -1.
  static HWY_INLINE Weights into(Block<Lane> block, int row, int down) {
    const int back = down > 0 ? 1 : 0;
    return {load(block.weights(row, Span::across)), load(block.weights(row - back, Span::down)),
            load(block.weights(row - back, Span::diagonal)),
            load(block.weights(row - 2 * back, Span::tall)),
            load(block.weights(row - back, Span::wide))};
  }

  Vector<Lane> beside, above, diagonal, tall, wide;
};

/// The relaxation of one cell.
template <typename Lane, StepPrice P, Shape shape>
class Relaxer {
  using V = Vector<Lane>;
  using N = Numbers<Lane>;

 public:
  HWY_INLINE Relaxer(const Steps& steps, Inflow inflow, unsigned directions)
      : price_(*std::get_if<P>(&steps.price())),
        beside_(floor_of(inflow.beside, directions)),
        above_(floor_of(inflow.above, directions)),
        behind_(floor_of(inflow.above_behind, directions)),
        ahead_(floor_of(inflow.above_ahead, directions)) {}

  /// `here`'s new total from the two straight steps.
  [[nodiscard]] HWY_INLINE V straight(Spot<Lane> here, Spot<Lane> beside, Spot<Lane> above,
                                      const Weights<Lane>& weights) const {
    if constexpr (!P::shortcuts.first_touch_is_final || shape.moves > 4) {
      // The cell beside was only just finished, so it comes last.
      return hn::Min(hn::Min(here.total, step(above, here, weights.above, above_)),
                     step(beside, here, weights.beside, beside_));
    } else {
      const V nearest = hn::Min(leaving(above.total, above_), leaving(beside.total, beside_));
      return hn::Min(here.total, plus<Lane>(nearest, here.cost));
    }
  }

  /// `here`'s new total from the two diagonal steps. `next_cost` is the cost of the cell after it.
  [[nodiscard]] HWY_INLINE V diagonal(Spot<Lane> here, Spot<Lane> behind, Spot<Lane> ahead,
                                      V above_cost, V beside_cost, V next_cost, V weight) const {
    behind.total = gated<Lane>(shape.diagonals, behind.total, above_cost, beside_cost);
    ahead.total = gated<Lane>(shape.diagonals, ahead.total, above_cost, next_cost);
    if constexpr (!P::shortcuts.first_touch_is_final) {
      return hn::Min(here.total, hn::Min(step(behind, here, weight, behind_),
                                         step(ahead, here, weight, ahead_)));
    } else {
      const V nearest = hn::Min(leaving(behind.total, behind_), leaving(ahead.total, ahead_));
      return hn::Min(here.total, plus<Lane>(nearest, here.cost));
    }
  }

  /// `here`'s new total from the four knight's steps out of the rows that lie `up` from it.
  [[nodiscard]] HWY_INLINE V knights(Spot<Lane> here, const Lane* total, const Lane* cost,
                                     std::ptrdiff_t up, const Weights<Lane>& weights) const {
    for (const std::ptrdiff_t side : {-Block<Lane>::right, Block<Lane>::right}) {
      const auto leap = [&](std::ptrdiff_t from, std::ptrdiff_t crossed, V weight) HWY_ATTR {
        const N paid =
            price_.cost(step_across(N(load(cost + from)), N(here.cost), N(load(cost + up + side)),
                                    N(load(cost + crossed)), N(weight)));
        return hn::Add(load(total + from), paid.lanes);
      };
      here.total = hn::Min(here.total, hn::Min(leap(2 * up + side, up, weights.tall),
                                               leap(up + 2 * side, side, weights.wide)));
    }
    return here.total;
  }

 private:
  // `blocked` if the direction is not allowed, else 0.
  static HWY_INLINE V floor_of(int direction, unsigned directions) {
    return all((directions >> direction & 1U) != 0 ? Lane{0} : blocked<Lane>);
  }

  static HWY_INLINE V leaving(V total, V floor) {
    return shape.some_moves ? hn::Max(total, floor) : total;
  }

  HWY_INLINE V step(Spot<Lane> from, Spot<Lane> to, V weight, V floor) const {
    const N paid = price_.cost(step_between(N(from.cost), N(to.cost), N(weight)));
    return plus<Lane>(leaving(from.total, floor), paid.lanes);
  }

  P price_;
  V beside_, above_, behind_, ahead_;
};

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

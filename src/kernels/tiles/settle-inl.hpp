// Sweeping a block until no step can improve it.

#include <stdexcept>

#include "kernels/tiles/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

/// The leftward and the rightward sweep for one set of rules.
template <typename Lane>
using Sweeps = std::array<int (*)(Block<Lane>, Lane*, const Pass&, Unsettled&), 2>;

template <typename Lane, StepPrice P, Shape shape>
constexpr Sweeps<Lane> sweeps_of{&sweep<Lane, PricingRows<Lane, P, shape, -1>, -1>,
                                 &sweep<Lane, PricingRows<Lane, P, shape, 1>, 1>};

template <int Moves>
constexpr Sweeps<double> priced_sweeps{&sweep<double, PricedRows<Moves, -1>, -1>,
                                       &sweep<double, PricedRows<Moves, 1>, 1>};

template <typename Lane, StepPrice P, int Moves, bool SomeMoves>
Sweeps<Lane> sweeps_with(Diagonals rule) {
  if (rule == Diagonals::one_open)
    return sweeps_of<Lane, P, Shape{Moves, SomeMoves, Diagonals::one_open}>;
  if (rule == Diagonals::both_open)
    return sweeps_of<Lane, P, Shape{Moves, SomeMoves, Diagonals::both_open}>;
  return sweeps_of<Lane, P, Shape{Moves, SomeMoves, Diagonals::always}>;
}

/// Only the sweeps that a price can need are compiled.
template <typename Lane, StepPrice P>
Sweeps<Lane> sweeps_under(Diagonals rule, unsigned directions) {
  if constexpr (!P::shortcuts.whole && !P::shortcuts.first_touch_is_final) {
    if (directions == 0xFFFF) return sweeps_with<double, P, 16, false>(rule);
  }
  if (directions == 0x55) return sweeps_of<Lane, P, Shape{4, false}>;
  if (directions == 0xFF) return sweeps_with<Lane, P, 8, false>(rule);
  if ((directions & 0xAAU) == 0) return sweeps_of<Lane, P, Shape{4, true}>;
  return sweeps_with<Lane, P, 8, true>(rule);
}

template <typename Lane>
Sweeps<Lane> sweeps_for(const Steps& steps, Diagonals rule, unsigned directions) {
  if constexpr (std::is_same_v<Lane, double>) {
    if (!steps.shortcuts().own_sweeps) {
      if (directions == 0xFFFF) return priced_sweeps<16>;
      return (directions & 0xAAU) != 0 ? priced_sweeps<8> : priced_sweeps<4>;
    }
  }
  const auto choose = []<typename P>(const P&) -> Sweeps<Lane> (*)(Diagonals, unsigned) {
    if constexpr (P::shortcuts.own_sweeps && (P::shortcuts.whole || std::is_same_v<Lane, double>)) {
      return &sweeps_under<Lane, P>;
    }
    throw std::logic_error("only whole prices with their own sweeps run in narrow lanes");
  };
  return std::visit(choose, steps.price())(rule, directions);
}

/// The rule on diagonals slows a sweep by a third, and most tiles have no wall for it to apply to.
template <typename Lane>
Diagonals diagonals_in(Block<Lane> block, const Graph& graph) {
  if (graph.diagonals() == Diagonals::always || !graph.steps.has_diagonals())
    return Diagonals::always;
  for (int row = 0; row < tile_side; ++row) {
    auto dearest = all(Lane{0});
    for (int col = 0; col < tile_side; ++col) {
      dearest = hn::Max(dearest, load(block.costs() + row * block.down + col * block.right));
    }
    if (!hn::AllFalse(Tag<Lane>(), hn::Eq(dearest, all(blocked<Lane>)))) return graph.diagonals();
  }
  return Diagonals::always;
}

/// Sweeps in the four diagonal orders until nothing is unsettled. Returns the rows swept.
template <typename Lane>
int settle_moves(Block<Lane> block, const Steps& steps, Diagonals rule, Prefetcher& prefetcher) {
  constexpr std::array<Cell, 4> order{{{1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
  const unsigned directions = steps.directions();
  const Sweeps<Lane> sweeps = sweeps_for<Lane>(steps, rule, directions);
  Unsettled unsettled = Unsettled::at_first(directions);
  int swept = 0;
  for (unsigned turn = 0; unsettled.any(); ++turn) {
    const Cell way = order[turn % order.size()];
    const Pass pass{steps, way.row, directions, prefetcher.take()};
    swept += sweeps[way.col > 0](block, block.totals(0), pass, unsettled);
  }
  return swept;
}

/// Lets the states of a row turn on the spot, all the way round. Returns whether any gained.
template <typename Lane, int Planes>
bool turn_on_the_spot(Lane* cell, Lane turn_cost) {
  constexpr std::ptrdiff_t layer = Block<Lane>::layer;
  auto changed = all(Lane{0});
  for (int col = 0; col < tile_side; ++col, cell += Block<Lane>::right) {
    Vector<Lane> totals[Planes];
    for (int plane = 0; plane < Planes; ++plane) totals[plane] = load(cell + plane * layer);
    for (int turn = 0; turn < Planes / 2; ++turn) {
      Vector<Lane> turned[Planes];
      for (int plane = 0; plane < Planes; ++plane) {
        turned[plane] =
            plus<Lane>(hn::Min(totals[(plane + 1) % Planes], totals[(plane + Planes - 1) % Planes]),
                       all(turn_cost));
      }
      for (int plane = 0; plane < Planes; ++plane)
        totals[plane] = hn::Min(totals[plane], turned[plane]);
    }
    for (int plane = 0; plane < Planes; ++plane) {
      changed = hn::Or(changed, hn::Xor(totals[plane], load(cell + plane * layer)));
      store(totals[plane], cell + plane * layer);
    }
  }
  return any_bits<Lane>(changed);
}

/// With a turn cost each plane goes only straight ahead, which is a sweep with one direction
/// allowed.
template <typename Lane>
int settle_turns(Block<Lane> block, const Steps& steps, Diagonals rule, Prefetcher& prefetcher) {
  const auto turn = steps.planes() == 4 ? &turn_on_the_spot<Lane, 4> : &turn_on_the_spot<Lane, 8>;
  int swept = 0;
  for (unsigned turned = Unsettled::every_row; turned != 0;) {
    for (int plane = 0; plane < steps.planes(); ++plane) {
      const unsigned direction = steps.directions() & 1U << steps.direction_of(plane);
      const bool forward = (Inflow::of(1, 1).directions() & direction) != 0;
      Unsettled unsettled = Unsettled::at_first(direction, turned);
      const Pass pass{steps, forward ? 1 : -1, direction, prefetcher.take()};
      swept += sweeps_for<Lane>(steps, rule, direction)[forward](block, block.totals(plane), pass,
                                                                 unsettled);
    }
    turned = 0;
    for (int row = 0; row < tile_side; ++row) {
      const bool gained =
          turn(block.totals(0) + row * block.down, static_cast<Lane>(steps.turn_cost()));
      turned |= static_cast<unsigned>(gained) << row;
    }
    swept += steps.planes() * tile_side;
  }
  return swept;
}

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Pricing all of a block's steps before its sweeps. A step on a slope takes many times as long to
// price as to relax, and is relaxed several times.

#include <stdexcept>

#include "kernels/tiles/numbers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

/// The steps in one direction that stay inside a tile, as offsets into a layer.
struct TileSteps {
  explicit TileSteps(const Step& step)
      : rows(tile_side - step.offset.row),
        cols(tile_side - std::abs(step.offset.col)),
        first(Block<double>::offset_of({0, std::max(0, -step.offset.col)})),
        to(Block<double>::offset_of(step.offset)),
        beside{Block<double>::offset_of(step.beside[0]), Block<double>::offset_of(step.beside[1])} {
  }

  int rows, cols;
  std::ptrdiff_t first, to;
  std::array<std::ptrdiff_t, 2> beside;
};

/// Prices the steps in `direction`, which does not lead up, and their ways back. `for_row(weight)`
/// gives a function from the offset of the cell left to its `ThereAndBack`.
template <typename ForRow>
HWY_INLINE void price_both_ways(Block<double> block, const Steps& steps, int direction,
                                const ForRow& for_row) {
  const Step& step = steps.toward(direction);
  const TileSteps inside(step);
  const PriceLayers layers(block, steps);
  double* HWY_RESTRICT const there = layers.entering(direction) + inside.to;
  double* HWY_RESTRICT const back = layers.entering(direction ^ 4);
  for (int row = 0; row < inside.rows; ++row) {
    const auto price = for_row(Reals(load(block.weights(row, step.span))));
    std::ptrdiff_t at = inside.first + row * block.down;
    for (int col = 0; col < inside.cols; ++col, at += block.right) {
      const ThereAndBack<Reals> costs = price(at);
      store(costs.there.lanes, there + at);
      store(costs.back.lanes, back + at);
    }
  }
}

/// `Graph::step_cost` on a slope.
template <typename C>
HWY_FLATTEN void price_on_slope(Block<double> block, const Graph& graph, int direction) {
  const Relief& relief = *graph.relief();
  const C& curve = *std::get_if<C>(&relief.rule.curve);
  const MaxSlope limits = relief.rule.limits;
  const Step& step = graph.steps.toward(direction);
  const TileSteps inside(step);
  const bool is_knight = step.kind == StepKind::knight;
  const PriceLayers layers(block, graph.steps);
  const double* const costs = block.costs();
  const double* const heights = layers.heights();
  const double* const motor = relief.motor ? layers.motor() : nullptr;
  const auto touched = [&](std::ptrdiff_t at, const auto& share) HWY_ATTR {
    const Reals ends = share(at) + share(at + inside.to);
    return is_knight ? ends + (share(at + inside.beside[0]) + share(at + inside.beside[1])) : ends;
  };
  const auto whole = [&](std::ptrdiff_t at) HWY_ATTR { return Reals(load(costs + at)); };
  const auto walked = [&](std::ptrdiff_t at) HWY_ATTR {
    return Reals(hn::IfThenElseZero(hn::Eq(load(motor + at), all(0.0)), load(costs + at)));
  };
  const auto ridden = [&](std::ptrdiff_t at) HWY_ATTR {
    return Reals(hn::IfThenZeroElse(hn::Eq(load(motor + at), all(0.0)), load(costs + at)));
  };
  const double height_unit = graph.steps.is_reversed() ? -relief.height_unit : relief.height_unit;
  price_both_ways(block, graph.steps, direction, [&](const Reals& weight) HWY_ATTR {
    const Reals length = weight * Reals(step.cells_touched());
    const Reals per_rise = Reals(height_unit) / length;
    const Reals metres = length * Reals(relief.map_unit);
    return [&, weight, per_rise, metres](std::ptrdiff_t at) HWY_ATTR {
      const Reals rise = Reals(load(heights + at + inside.to)) - Reals(load(heights + at));
      const SlopedStep<Reals> sloped{
          rise * per_rise, motor == nullptr ? touched(at, whole) : touched(at, walked),
          motor == nullptr ? Reals(0.0) : touched(at, ridden), weight, metres};
      return costs_on_slope(curve, limits, sloped);
    };
  });
}

/// The same under a price without sweeps of its own.
template <StepPrice P>
HWY_FLATTEN void price_on_level(Block<double> block, const Graph& graph, int direction) {
  const P price = *std::get_if<P>(&graph.steps.price());
  const Step& step = graph.steps.toward(direction);
  const TileSteps inside(step);
  const auto cost = [&](std::ptrdiff_t at) HWY_ATTR { return Reals(load(block.costs() + at)); };
  price_both_ways(block, graph.steps, direction, [&](const Reals& weight) HWY_ATTR {
    return [&, weight](std::ptrdiff_t at) HWY_ATTR {
      const Reals from = cost(at);
      const Reals to = cost(at + inside.to);
      const Reals touched =
          step.kind == StepKind::knight
              ? (from + to) + (cost(at + inside.beside[0]) + cost(at + inside.beside[1]))
              : from + to;
      return ThereAndBack<Reals>{price.cost(StepCosts<Reals>{from, to, touched, weight}),
                                 price.cost(StepCosts<Reals>{to, from, touched, weight})};
    };
  });
}

inline void shut_diagonals(Block<double> block, const Steps& steps, int direction, Diagonals rule) {
  const TileSteps inside(steps.toward(direction));
  const PriceLayers layers(block, steps);
  for (double* const prices :
       {layers.entering(direction) + inside.to, layers.entering(direction ^ 4)}) {
    for (int row = 0; row < inside.rows; ++row) {
      std::ptrdiff_t at = inside.first + row * block.down;
      for (int col = 0; col < inside.cols; ++col, at += block.right) {
        const double* const cost = block.costs() + at;
        store(gated<double>(rule, load(prices + at), load(cost + inside.beside[0]),
                            load(cost + inside.beside[1])),
              prices + at);
      }
    }
  }
}

/// Fills the `PriceLayers`.
inline void price_steps(Block<double> block, const Graph& graph, Diagonals rule) {
  using Pricer = void (*)(Block<double>, const Graph&, int);
  const auto on_slope = []<typename C>(const C&) -> Pricer { return &price_on_slope<C>; };
  const auto on_level = []<typename P>(const P&) -> Pricer {
    if constexpr (!P::shortcuts.own_sweeps) return &price_on_level<P>;
    throw std::logic_error("this price has sweeps of its own");
  };
  const Steps& steps = graph.steps;
  const Pricer pricer = graph.relief() != nullptr ? std::visit(on_slope, graph.relief()->rule.curve)
                                                  : std::visit(on_level, steps.price());
  for (const int direction : {2, 3, 4, 5, 10, 11, 12, 13}) {
    if (!steps.allows(direction) && !steps.allows(direction ^ 4)) continue;
    pricer(block, graph, direction);
    if (rule != Diagonals::always && steps.toward(direction).kind == StepKind::diagonal) {
      shut_diagonals(block, steps, direction, rule);
    }
  }
}

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

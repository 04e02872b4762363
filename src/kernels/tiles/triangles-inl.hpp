// The sweeps under `Moves::any()`. A cell takes the three steps and the two triangles that lie in
// the quarter which the sweep comes from.
#include "kernels/tiles/converge-inl.hpp"
#include "kernels/tiles/fans-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

inline Ways<double> ways_of_triangles(const PriceLayers<double>& layers, Cell order) {
  const Inflow inflow = Inflow::of(order.row, order.col);
  Ways<double> ways;
  ways.totals[0] = layers.block.totals(0);
  ways.prices = {layers.entering(inflow.beside), layers.entering(inflow.above),
                 layers.entering(inflow.above_behind)};
  ways.layers = &layers;
  ways.order = order;
  return ways;
}

HWY_INLINE Reals lower_of(const Reals& a, const Reals& b) {
  return Reals(hn::Min(a.lanes, b.lanes));
}

HWY_INLINE bool is_any_below(const Reals& a, const Reals& b) {
  return !hn::AllFalse(Tag<double>(), hn::Lt(a.lanes, b.lanes));
}

/// A cell, and the neighbours that a sweep has passed.
struct Quarter {
  std::ptrdiff_t at;
  Corner<Reals> beside, above, behind;
};

/// Square cells on level ground. The two triangles are alike, and share much of their work.
class SquareTriangles {
 public:
  SquareTriangles(const Ways<double>& ways, int row) : shape_(*ways.layers, row, true, false) {}

  [[nodiscard]] HWY_INLINE Reals lowered(const Reals& total, const Quarter& from) const {
    const auto offer = [&](const Corner<Reals>& side) HWY_ATTR {
      const auto by = [&](int post)
                          HWY_ATTR { return level_offer(posts_[post], side, from.behind); };
      return max(lower_of(lower_of(by(0), by(1)), by(2)),
                 least_offer(least_rise_, side, from.behind));
    };
    return lower_of(lower_of(total, offer(from.above)), offer(from.beside));
  }

 private:
  LaneTriangle shape_;
  Reals least_rise_ = shape_.least_rise();
  Waypost<Reals> posts_[3]{shape_.post(0), shape_.post(1), shape_.post(2)};
};

/// Cells of any shape. `Ground` gives the offers from the points of one triangle.
template <typename Ground>
class AnyTriangles {
 public:
  AnyTriangles(const Ways<double>& ways, int row)
      : ground_(ways),
        across_(*ways.layers, row, ways.order.row > 0, false),
        upright_(*ways.layers, row, ways.order.row > 0, true) {}

  [[nodiscard]] HWY_INLINE Reals lowered(const Reals& total, const Quarter& from) const {
    const Reals so_far = through(upright_, true, total, from);
    return through(across_, false, so_far, from);
  }

 private:
  [[nodiscard]] HWY_INLINE Reals through(const LaneTriangle& triangle, bool upright,
                                         const Reals& total, const Quarter& from) const {
    const Reals least =
        least_offer(triangle.least_rise(), upright ? from.above : from.beside, from.behind);
    if (!is_any_below(least, total)) return total;
    const auto offer_from = ground_.offers(from, upright);
    Reals best = total;
    for (int post = 0, count = triangle.count(); post < count; ++post)
      best = lower_of(best, offer_from(triangle.post(post)));
    return lower_of(total, max(best, least));
  }

  Ground ground_;
  LaneTriangle across_, upright_;
};

struct LevelGround {
  explicit LevelGround(const Ways<double>& /*ways*/) {}

  [[nodiscard]] HWY_INLINE auto offers(const Quarter& from, bool upright) const {
    return [&from, upright](const Waypost<Reals>& post) HWY_ATTR {
      return level_offer(post, upright ? from.above : from.beside, from.behind);
    };
  }
};

template <typename C, bool HasMotor>
class SlopedGround {
 public:
  explicit SlopedGround(const Ways<double>& ways)
      : relief_(*ways.layers->relief),
        costs_(ways.layers->block.costs()),
        heights_(ways.layers->heights()),
        motor_(ways.layers->motor()),
        down_(ways.order.row * Block<double>::down),
        next_(ways.order.col * Block<double>::right),
        too_steep_(relief_.rule.too_steep),
        per_rise_(relief_.per_rise(1, ways.layers->steps.is_reversed())),
        map_unit_(relief_.map_unit) {}

  [[nodiscard]] HWY_INLINE auto offers(const Quarter& from, bool upright) const {
    return
        [this,
         side = upright ? corner(from.at, down_, from.above) : corner(from.at, next_, from.beside),
         diagonal =
             corner(from.at, down_ + next_, from.behind)](const Waypost<Reals>& post) HWY_ATTR {
          return sloped_offer<HasMotor>(post, side, diagonal, *std::get_if<C>(&relief_.rule.curve),
                                        too_steep_, map_unit_);
        };
  }

 private:
  [[nodiscard]] HWY_INLINE SlopedCorner<Reals> corner(std::ptrdiff_t at, std::ptrdiff_t step,
                                                      const Corner<Reals>& from) const {
    const Reals none(0.0);
    const auto share = [&](std::ptrdiff_t cell, bool if_ridden) HWY_ATTR {
      const Reals cost(load(costs_ + cell));
      const Reals motor = HasMotor ? abs(Reals(load(motor_ + cell))) : none;
      return if_less(none, motor, if_ridden ? cost : none, if_ridden ? none : cost);
    };
    return {from.total, share(at - step, false) + share(at, false),
            share(at - step, true) + share(at, true),
            (Reals(load(heights_ + at)) - Reals(load(heights_ + at - step))) * per_rise_};
  }

  const Relief& relief_;
  const double *costs_, *heights_, *motor_;
  std::ptrdiff_t down_, next_;
  MaxSlope too_steep_;
  Reals per_rise_, map_unit_;
};

template <typename Triangles>
HWY_FLATTEN bool relax_triangles(const Ways<double>& ways, std::ptrdiff_t at) {
  const std::ptrdiff_t next = ways.order.col * Block<double>::right;
  const Triangles triangles(ways, static_cast<int>(at / Block<double>::down));
  double* const totals = ways.totals[0];
  const double* const upper = totals - ways.order.row * Block<double>::down;
  const std::array steps{ways.prices[0], ways.prices[1], ways.prices[2]};
  Reals beside(infinity);
  Reals behind(infinity);
  auto changed = all(0.0);
#pragma GCC unroll 1
  for (int col = 0; col < tile_side; ++col, at += next) {
    const Quarter from{at,
                       {beside, Reals(load(steps[0] + at))},
                       {Reals(load(upper + at)), Reals(load(steps[1] + at))},
                       {behind, Reals(load(steps[2] + at))}};
    const auto by_step = [](const Corner<Reals>& corner)
                             HWY_ATTR { return corner.total + corner.step; };
    const Reals before(load(totals + at));
    const Reals stepped =
        lower_of(lower_of(before, lower_of(by_step(from.behind), by_step(from.above))),
                 by_step(from.beside));
    beside = triangles.lowered(stepped, from);
    behind = from.above.total;
    changed = with_change<double>(changed, before.lanes, beside.lanes);
    store(beside.lanes, totals + at);
  }
  return any_bits<double>(changed);
}

inline Sweeps<double> sweeps_of_triangles(const Graph& graph) {
  const auto on_slope = [&]<typename C>(const C&) {
    return graph.relief()->motor ? &relax_triangles<AnyTriangles<SlopedGround<C, !C::adds>>>
                                 : &relax_triangles<AnyTriangles<SlopedGround<C, false>>>;
  };
  const auto relax = graph.relief() != nullptr ? std::visit(on_slope, graph.relief()->rule.curve)
                     : graph.steps.fans().are_square()
                         ? &relax_triangles<SquareTriangles>
                         : &relax_triangles<AnyTriangles<LevelGround>>;
  return {{relax, relax, relax, relax}, 1, &ways_of_triangles};
}

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

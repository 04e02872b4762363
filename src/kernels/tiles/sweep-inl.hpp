// One sweep of a block: every cell, in reading order or a mirror of it, takes the best that the
// cells already swept can offer. A sweep settles all routes that keep to its directions.

#include "kernels/tiles/prefetcher-inl.hpp"
#include "kernels/tiles/relax-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

/// For steps up, down, left and right, a bit for each row that they may still improve something
/// from. Diagonals and knight's steps count as up or down.
struct Unsettled {
  static constexpr unsigned every_row = (1U << tile_side) - 1;

  unsigned up, down, left, right;

  static constexpr Unsettled at_first(unsigned directions, unsigned rows = every_row) {
    const auto if_any = [=](unsigned these) { return (directions & these) != 0 ? rows : 0U; };
    return {if_any(0x83), if_any(0x38), if_any(0x40), if_any(0x04)};
  }

  [[nodiscard]] bool any() const { return (up | down | left | right) != 0; }
};

struct Pass {
  const Steps& steps;
  int down;  ///< 1 or -1.
  unsigned directions;
  std::span<const Strip> fetch;
};

/// Relaxes rows in a sweep's order, pricing each step as it goes.
template <typename Lane, StepPrice P, Shape shape, int Right>
class PricingRows {
 public:
  static constexpr int moves = shape.moves;
  // Each cell waits for the one beside it. Straight steps are too quick to hide that wait, so they
  // take several rows together.
  static constexpr int rows = moves == 4 ? (P::shortcuts.first_touch_is_final ? 4 : 2) : 1;

  HWY_INLINE PricingRows(Block<Lane> block, const Pass& pass)
      : block_(block),
        down_(pass.down),
        relax_(pass.steps, Inflow::of(pass.down, Right), pass.directions) {}

  /// Takes `rows` rows from `first` on. Returns whether any total fell.
  HWY_INLINE bool relax(Lane* totals, Cell first) const {
    Weights<Lane> weights[rows];
    for (int row = 0; row < rows; ++row) {
      weights[row] = Weights<Lane>::into(block_, first.row + row * down_, down_);
    }
    const std::ptrdiff_t start = block_.offset_of(first);
    return relax_from(totals + start, block_.costs() + start, weights);
  }

 private:
  HWY_INLINE bool relax_from(Lane* HWY_RESTRICT total, const Lane* HWY_RESTRICT cost,
                             const Weights<Lane> (&weights)[rows]) const {
    constexpr std::ptrdiff_t right = Right * Block<Lane>::right;
    const std::ptrdiff_t down = down_ * Block<Lane>::down;
    const Spot<Lane> wall{all(blocked<Lane>), all(blocked<Lane>)};
    Spot<Lane> beside[rows];
    for (Spot<Lane>& spot : beside) spot = wall;
    Spot<Lane> behind = wall;
    Spot<Lane> ahead{load(total - down), load(cost - down)};
    auto changed = all(Lane{0});
#pragma GCC unroll 4
    for (int col = 0; col < tile_side; ++col, total += right, cost += right) {
      Spot<Lane> above = ahead;
      ahead = {load(total - down + right), load(cost - down + right)};
      for (int row = 0; row < rows; ++row) {
        Spot<Lane> here{load(total + row * down), load(cost + row * down)};
        const auto before = here.total;
        if constexpr (moves == 16)
          here.total = relax_.knights(here, total, cost, -down, weights[0]);
        if constexpr (moves >= 8) {
          here.total = relax_.diagonal(here, behind, ahead, above.cost, beside[0].cost,
                                       load(cost + right), weights[0].diagonal);
          behind = above;
        }
        here.total = relax_.straight(here, beside[row], above, weights[row]);
        changed = hn::Or(changed, hn::Xor(before, here.total));
        store(here.total, total + row * down);
        above = beside[row] = here;
      }
    }
    return any_bits<Lane>(changed);
  }

  Block<Lane> block_;
  int down_;
  Relaxer<Lane, P, shape> relax_;
};

/// The same for steps whose prices wait in the `PriceLayers`.
template <int Moves, int Right>
class PricedRows {
 public:
  static constexpr int moves = Moves;
  static constexpr int rows = 1;

  HWY_INLINE PricedRows(Block<double> block, const Pass& pass) {
    const PriceLayers layers(block, pass.steps);
    const Inflow inflow = Inflow::of(pass.down, Right);
    const int knight = pass.down > 0 ? 10 : 14;
    const std::array directions{
        inflow.beside, inflow.above, inflow.above_behind,  inflow.above_ahead,
        knight,        knight + 1,   8 + (knight + 2) % 8, 8 + (knight + 3) % 8};
    for (int way = 0; way < ways; ++way) {
      const int direction = directions[way];
      const bool is_allowed = (pass.directions >> direction & 1U) != 0;
      prices_[way] = is_allowed ? layers.entering(direction) : layers.shut();
      offsets_[way] = block.offset_of(pass.steps.toward(direction).offset);
    }
  }

  HWY_INLINE bool relax(double* HWY_RESTRICT totals, Cell first) const {
    constexpr std::ptrdiff_t right = Right * Block<double>::right;
    std::ptrdiff_t at = Block<double>::offset_of(first);
    auto beside = all(infinity);
    auto behind = all(infinity);
    auto above = load(totals + at - offsets_[1]);
    auto changed = all(0.0);
#pragma GCC unroll 4
    for (int col = 0; col < tile_side; ++col, at += right) {
      const auto by = [&](int way, Vector<double> total)
                          HWY_ATTR { return hn::Add(total, load(prices_[way] + at)); };
      const auto before = load(totals + at);
      const auto ahead = load(totals + at - offsets_[1] + right);
      auto best = hn::Min(before, by(1, above));
      if constexpr (Moves >= 8) best = hn::Min(best, hn::Min(by(2, behind), by(3, ahead)));
      for (int way = 4; way < ways; ++way)
        best = hn::Min(best, by(way, load(totals + at - offsets_[way])));
      beside = hn::Min(best, by(0, beside));
      behind = above;
      above = ahead;
      changed = hn::Or(changed, hn::Xor(before, beside));
      store(beside, totals + at);
    }
    return any_bits<double>(changed);
  }

 private:
  static constexpr int ways = Moves / 2;

  const double* prices_[ways];
  std::ptrdiff_t offsets_[ways];
};

/// Sweeps the rows that need it, and returns how many did.
template <typename Lane, typename Rows, int Right>
HWY_FLATTEN int sweep(Block<Lane> block, Lane* totals, const Pass& pass, Unsettled& unsettled) {
  constexpr int rows = Rows::rows;
  const Rows relaxer(block, pass);
  const bool downward = pass.down > 0;
  unsigned& along = Right > 0 ? unsettled.right : unsettled.left;
  unsigned& onward = downward ? unsettled.down : unsettled.up;
  const auto fed_by = [downward](unsigned feeders) {
    const unsigned next = downward ? feeders << 1U : feeders >> 1U;
    return Rows::moves < 16 ? next : next | (downward ? next << 1U : next >> 1U);
  };
  unsigned due = along | fed_by(onward);
  unsigned changed = 0;
  int swept = 0;
  for (int done = 0; done < tile_side; done += rows) {
    fetch_rows(pass.fetch, done, rows);
    const unsigned these = ((1U << rows) - 1) << (downward ? done : tile_side - rows - done);
    if ((due & these) == 0) continue;
    const Cell first{downward ? done : tile_side - 1 - done, Right > 0 ? 0 : tile_side - 1};
    if (relaxer.relax(totals, first)) {
      changed |= these;
      due |= fed_by(these);
    }
    swept += rows;
  }
  const Unsettled allowed = Unsettled::at_first(pass.directions);
  unsettled = {(unsettled.up | changed) & allowed.up, (unsettled.down | changed) & allowed.down,
               (unsettled.left | changed) & allowed.left,
               (unsettled.right | changed) & allowed.right};
  along = onward = 0;
  return swept;
}

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

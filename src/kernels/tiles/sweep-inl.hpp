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

/// Relaxes `Rows` rows from `total` on, in the sweep's order. Returns whether any total fell.
template <typename Lane, StepPrice P, Shape shape, int Right, int Rows>
HWY_INLINE bool sweep_rows(Lane* HWY_RESTRICT total, const Lane* HWY_RESTRICT cost,
                           std::ptrdiff_t down, const Relaxer<Lane, P, shape>& relax) {
  constexpr std::ptrdiff_t right = Right * Block<Lane>::right;
  const Spot<Lane> wall{all(blocked<Lane>), all(blocked<Lane>)};
  Spot<Lane> beside[Rows];
  for (Spot<Lane>& spot : beside) spot = wall;
  Spot<Lane> behind = wall;
  Spot<Lane> ahead{load(total - down), load(cost - down)};
  auto changed = all(Lane{0});
#pragma GCC unroll 4
  for (int col = 0; col < tile_side; ++col, total += right, cost += right) {
    Spot<Lane> above = ahead;
    ahead = {load(total - down + right), load(cost - down + right)};
    for (int row = 0; row < Rows; ++row) {
      Spot<Lane> here{load(total + row * down), load(cost + row * down)};
      const auto before = here.total;
      if constexpr (shape.moves == 16) here.total = relax.knights(here, total, cost, -down);
      if constexpr (shape.moves >= 8) {
        here.total =
            relax.diagonal(here, behind, ahead, above.cost, beside[0].cost, load(cost + right));
        behind = above;
      }
      here.total = relax.straight(here, beside[row], above);
      changed = hn::Or(changed, hn::Xor(before, here.total));
      store(here.total, total + row * down);
      above = beside[row] = here;
    }
  }
  return any_bits<Lane>(changed);
}

/// Sweeps the rows that need it, and returns how many did.
template <typename Lane, StepPrice P, Shape shape, int Right>
HWY_FLATTEN int sweep(Lane* totals, const Lane* costs, const Pass& pass, Unsettled& unsettled) {
  // Each cell waits for the one beside it. Straight steps are too quick to hide that wait, so they
  // take several rows together.
  constexpr int rows = shape.moves == 4 ? (P::shortcuts.first_touch_is_final ? 4 : 2) : 1;
  const Relaxer<Lane, P, shape> relax(pass.steps, Inflow::of(pass.down, Right), pass.directions);
  const bool downward = pass.down > 0;
  const std::ptrdiff_t down = pass.down * Block<Lane>::down;
  unsigned& along = Right > 0 ? unsettled.right : unsettled.left;
  unsigned& onward = downward ? unsettled.down : unsettled.up;
  const auto fed_by = [downward](unsigned feeders) {
    const unsigned next = downward ? feeders << 1U : feeders >> 1U;
    return shape.moves < 16 ? next : next | (downward ? next << 1U : next >> 1U);
  };
  unsigned due = along | fed_by(onward);
  unsigned changed = 0;
  int swept = 0;
  for (int done = 0; done < tile_side; done += rows) {
    fetch_rows(pass.fetch, done, rows);
    const unsigned these = ((1U << rows) - 1) << (downward ? done : tile_side - rows - done);
    if ((due & these) == 0) continue;
    const std::ptrdiff_t start = (downward ? done : tile_side - 1 - done) * Block<Lane>::down +
                                 (Right > 0 ? 0 : tile_side - 1) * Block<Lane>::right;
    if (sweep_rows<Lane, P, shape, Right, rows>(totals + start, costs + start, down, relax)) {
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

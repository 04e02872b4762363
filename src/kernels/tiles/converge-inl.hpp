// Sweeping a block until no step can improve it. In a sweep every cell, in reading order or a
// mirror of it, takes the best that the cells already swept can offer. That finds all routes
// that keep to its directions.

#if defined(LOWROAD_TILE_CONVERGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LOWROAD_TILE_CONVERGE_INL
#undef LOWROAD_TILE_CONVERGE_INL
#else
#define LOWROAD_TILE_CONVERGE_INL
#endif

#include "kernels/tiles/prefetcher-inl.hpp"
#include "kernels/tiles/price_layers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

/// The directions of the steps into a cell, named for where they come from in the sweep's order.
struct Inflow {
  int beside, above, above_behind, above_ahead;

  static constexpr Inflow of(int down, int right) {
    if (down > 0) return right > 0 ? Inflow{2, 4, 3, 5} : Inflow{6, 4, 5, 3};
    return right > 0 ? Inflow{2, 0, 1, 7} : Inflow{6, 0, 7, 1};
  }
};

/// The upward two come first, and of each two the leftward.
constexpr std::size_t place_of_order(Cell order) {
  return (order.row > 0 ? 2 : 0) + (order.col > 0 ? 1 : 0);
}

/// For steps up, down, left and right, a bit for each row that they may still improve something
/// from. Diagonals and knight's steps count as up or down.
struct DirtyRows {
  static constexpr unsigned every_row = (1U << tile_side) - 1;

  unsigned up, down, left, right;

  static DirtyRows at_first(const Steps& steps) {
    const auto if_any = [&](unsigned these) {
      return (steps.directions() & these) != 0 ? every_row : 0U;
    };
    return {if_any(0x83), if_any(0x38), if_any(0x40), if_any(0x04)};
  }

  [[nodiscard]] bool any() const { return (up | down | left | right) != 0; }

  /// The rows whose steps along them, and onward from them, a sweep in this order must take.
  [[nodiscard]] unsigned along(Cell order) const { return order.col > 0 ? right : left; }
  [[nodiscard]] unsigned onward(Cell order) const { return order.row > 0 ? down : up; }

  void note_sweep(const Steps& steps, Cell order, unsigned changed) {
    const DirtyRows allowed = at_first(steps);
    *this = {(up | changed) & allowed.up, (down | changed) & allowed.down,
             (left | changed) & allowed.left, (right | changed) & allowed.right};
    (order.col > 0 ? right : left) = (order.row > 0 ? down : up) = 0;
  }
};

/// The same for triangles, each of which only one order of sweep takes.
struct DirtyQuarters {
  std::array<unsigned, 4> rows;

  static DirtyQuarters at_first(const Steps& /*steps*/) {
    constexpr unsigned every_row = DirtyRows::every_row;
    return {{every_row, every_row, every_row, every_row}};
  }

  [[nodiscard]] bool any() const { return (rows[0] | rows[1] | rows[2] | rows[3]) != 0; }
  [[nodiscard]] unsigned along(Cell order) const { return rows[place_of_order(order)]; }
  [[nodiscard]] unsigned onward(Cell order) const { return along(order); }

  void note_sweep(const Steps& /*steps*/, Cell order, unsigned changed) {
    for (unsigned& each : rows) each |= changed;
    rows[place_of_order(order)] = 0;
  }
};

/// What the cells read in one sweep's order. The ways go as `Inflow` lists them, or with a turn
/// cost round the headings from the one along the row.
template <typename Lane>
struct Ways {
  std::array<Lane*, 8> totals;
  std::array<const Lane*, 8> before;  ///< The totals, moved by the step.
  std::array<const Lane*, 8> prices;
  Lane turn_cost;
  /// For sweeps that price as they go. `prices` are then the costs and the first row's weights.
  const Price* price;
  /// For triangles.
  const PriceLayers<Lane>* layers;
  Cell order;
};

/// The sweeps for one set of rules.
template <typename Lane>
struct Sweeps {
  /// Relaxes `rows` rows from a first cell, and says whether a total fell. By `place_of_order`.
  std::array<bool (*)(const Ways<Lane>&, std::ptrdiff_t first), 4> relax;
  int rows;
  Ways<Lane> (*ways)(const PriceLayers<Lane>&, Cell order);
};

/// Sweeps the rows that need it, and returns how many did.
template <typename Lane, typename Dirty>
HWY_INLINE int sweep(const PriceLayers<Lane>& layers, const Sweeps<Lane>& sweeps, Cell order,
                     std::span<const Strip> fetch, Dirty& dirty) {
  const int rows = sweeps.rows;
  const Ways<Lane> ways = sweeps.ways(layers, order);
  const bool downward = order.row > 0;
  const auto relax = sweeps.relax[place_of_order(order)];
  const auto fed_by = [downward, reach = layers.steps.reach()](unsigned feeders) {
    return downward ? feeders << 1U | feeders << reach : feeders >> 1U | feeders >> reach;
  };
  unsigned due = dirty.along(order) | fed_by(dirty.onward(order));
  unsigned changed = 0;
  int swept = 0;
  for (int done = 0; done < tile_side; done += rows) {
    fetch_rows(fetch, done, rows);
    const unsigned these = ((1U << rows) - 1) << (downward ? done : tile_side - rows - done);
    if ((due & these) == 0) continue;
    const Cell first{downward ? done : tile_side - 1 - done, order.col > 0 ? 0 : tile_side - 1};
    if (relax(ways, Block<Lane>::offset_of(first))) {
      changed |= these;
      due |= fed_by(these);
    }
    swept += rows;
  }
  dirty.note_sweep(layers.steps, order, changed);
  return swept;
}

/// Sweeps in the four diagonal orders until no row is dirty. Returns the rows swept.
template <typename Dirty, typename Lane>
HWY_NOINLINE int converge(const PriceLayers<Lane>& layers, const Sweeps<Lane>& sweeps, Cell drift,
                          Prefetcher& prefetcher) {
  constexpr std::array<Cell, 4> orders{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
  Dirty dirty = Dirty::at_first(layers.steps);
  int swept = 0;
  for (unsigned turn = 0; dirty.any(); ++turn) {
    const Cell order = orders[turn % orders.size()];
    swept += sweep(layers, sweeps, {order.row * drift.row, order.col * drift.col},
                   prefetcher.take(), dirty);
  }
  return swept;
}

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

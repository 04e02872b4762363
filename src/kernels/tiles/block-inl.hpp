// The block that a batch of tiles is solved in, and the moves between it and plain rows.
// Every "-inl" file is included once for each instruction set, and only those with a guard
// like this one's from several places.

#if defined(LOWROAD_TILE_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LOWROAD_TILE_BLOCK_INL
#undef LOWROAD_TILE_BLOCK_INL
#else
#define LOWROAD_TILE_BLOCK_INL
#endif

#include <hwy/highway.h>

#include "kernels/tiles/tile.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Narrow = std::uint16_t;

template <typename Lane>
using Tag = hn::ScalableTag<Lane>;
template <typename Lane>
using Vector = hn::Vec<Tag<Lane>>;

template <typename Lane>
inline constexpr int lanes_of = static_cast<int>(hn::MaxLanes(Tag<Lane>()));

/// A wall's cost and an unreached cell's total.
template <typename Lane>
inline constexpr Lane blocked = std::is_same_v<Lane, Narrow>
                                    ? static_cast<Lane>(0xFFFF)
                                    : std::numeric_limits<Lane>::infinity();

template <typename Lane>
HWY_INLINE Vector<Lane> all(Lane value) {
  return hn::Set(Tag<Lane>(), value);
}

template <typename Lane>
HWY_INLINE Vector<Lane> load(const Lane* from) {
  return hn::Load(Tag<Lane>(), from);
}

template <typename Lane>
HWY_INLINE void store(Vector<Lane> value, Lane* to) {
  hn::Store(value, Tag<Lane>(), to);
}

/// A vector for each cell of a tile, first for the costs and then for each plane of totals. Two
/// rings of walls spare the sweeps any bounds checks. The staging area holds each lane's tile as
/// plain rows.
template <typename Lane>
struct Block {
  static constexpr std::ptrdiff_t right = lanes_of<Lane>;
  static constexpr std::ptrdiff_t down = (tile_side + 2) * right;
  static constexpr std::ptrdiff_t margin = 2 * down + 2 * right;
  static constexpr std::ptrdiff_t layer = (tile_side + 2) * down;
  // An odd number of lines apart, so that the lanes do not compete for one set of the cache.
  static constexpr std::ptrdiff_t lane_stride = tile_cells + 64 / sizeof(Lane);
  static constexpr std::ptrdiff_t staging_size = lane_stride * lanes_of<Lane>;

  // A vector for each `Span` of each row, from two rows above the tile.
  static constexpr std::ptrdiff_t weights_down = span_count * right;
  static constexpr std::ptrdiff_t weights_size = (tile_side + 2) * weights_down;

  /// With `layers` after the costs.
  static constexpr std::size_t size(int layers) {
    return static_cast<std::size_t>(staging_size + weights_size + (layers + 1) * layer + margin);
  }
  static constexpr std::ptrdiff_t offset_of(Cell cell) {
    return cell.row * down + cell.col * right;
  }

  [[nodiscard]] Lane* staging(int lane = 0) const { return memory + lane * lane_stride; }
  [[nodiscard]] Lane* weights(int row, Span span) const {
    return memory + staging_size + (row + 2) * weights_down + span * right;
  }
  [[nodiscard]] Lane* costs() const { return memory + staging_size + weights_size + margin; }
  [[nodiscard]] Lane* totals(int plane) const { return costs() + (plane + 1) * layer; }

  Lane* memory;
};

/// The layers after the totals, for steps that are priced before the sweeps.
class PriceLayers {
 public:
  static int count(const Steps& steps) {
    return steps.shortcuts().own_sweeps ? 0 : 3 + (steps.has_knights() ? 16 : 8);
  }

  PriceLayers(Block<double> block, const Steps& steps) : first_(block.totals(steps.planes())) {}

  [[nodiscard]] double* heights() const { return first_; }
  [[nodiscard]] double* motor() const { return at(1); }
  /// For directions that are not allowed.
  [[nodiscard]] const double* shut() const { return at(2); }
  /// What it costs to enter each cell by a step in `direction`.
  [[nodiscard]] double* entering(int direction) const { return at(3 + direction); }

 private:
  [[nodiscard]] double* at(int index) const { return first_ + index * Block<double>::layer; }

  double* first_;
};

#if HWY_TARGET == HWY_SCALAR

template <typename Lane>
HWY_INLINE void rows_to_lanes(const Lane* rows, Lane* cells, std::ptrdiff_t step) {
  for (int at = 0; at < tile_side; ++at) cells[at * step] = rows[at];
}

template <typename Lane>
HWY_INLINE void lanes_to_rows(const Lane* cells, std::ptrdiff_t step, Lane* rows) {
  for (int at = 0; at < tile_side; ++at) rows[at] = cells[at * step];
}

#else

// Shuffles are cheap only within 128 bits, so that is the size of the squares that are transposed.
// Loads and stores put the two halves of a wider vector in place.
template <typename Lane>
inline constexpr int square_side = 16 / sizeof(Lane);

template <typename Lane, int Rounds = std::countr_zero(unsigned{square_side<Lane>})>
HWY_INLINE void transpose_squares(Vector<Lane> (&lines)[square_side<Lane>]) {
  constexpr int half = square_side<Lane> / 2;
  const Tag<Lane> d;
  Vector<Lane> shuffled[square_side<Lane>];
  for (int at = 0; at < half; ++at) {
    shuffled[2 * at] = hn::InterleaveLower(d, lines[at], lines[at + half]);
    shuffled[2 * at + 1] = hn::InterleaveUpper(d, lines[at], lines[at + half]);
  }
  for (int at = 0; at < square_side<Lane>; ++at) lines[at] = shuffled[at];
  if constexpr (Rounds > 1) transpose_squares<Lane, Rounds - 1>(lines);
}

/// One staged row of every lane becomes `tile_side` vectors that lie `step` apart.
template <typename Lane>
HWY_INLINE void rows_to_lanes(const Lane* HWY_RESTRICT rows, Lane* HWY_RESTRICT cells,
                              std::ptrdiff_t step) {
  constexpr int side = square_side<Lane>;
  constexpr std::ptrdiff_t stride = Block<Lane>::lane_stride;
  const hn::Full128<Lane> part;
  for (int first = 0; first < tile_side; first += side) {
    Vector<Lane> lines[side];
    for (int lane = 0; lane < side; ++lane) {
      const Lane* const from = rows + lane * stride + first;
      if constexpr (lanes_of<Lane> == side) {
        lines[lane] = hn::Load(part, from);
      } else {
        lines[lane] =
            hn::Combine(Tag<Lane>(), hn::Load(part, from + side * stride), hn::Load(part, from));
      }
    }
    transpose_squares<Lane>(lines);
    for (int at = 0; at < side; ++at) store(lines[at], cells + (first + at) * step);
  }
}

/// The reverse of `rows_to_lanes`.
template <typename Lane>
HWY_INLINE void lanes_to_rows(const Lane* HWY_RESTRICT cells, std::ptrdiff_t step,
                              Lane* HWY_RESTRICT rows) {
  constexpr int side = square_side<Lane>;
  constexpr std::ptrdiff_t stride = Block<Lane>::lane_stride;
  const hn::Full128<Lane> part;
  for (int first = 0; first < tile_side; first += side) {
    Vector<Lane> lines[side];
    for (int at = 0; at < side; ++at) lines[at] = load(cells + (first + at) * step);
    transpose_squares<Lane>(lines);
    for (int lane = 0; lane < side; ++lane) {
      Lane* const to = rows + lane * stride + first;
      if constexpr (lanes_of<Lane> == side) {
        hn::Store(lines[lane], part, to);
      } else {
        hn::Store(hn::LowerHalf(part, lines[lane]), part, to);
        hn::Store(hn::UpperHalf(part, lines[lane]), part, to + side * stride);
      }
    }
  }
}

#endif

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

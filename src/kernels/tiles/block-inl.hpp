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

/// For going along one line of a tile, which the widest vectors outgrow.
template <typename Lane>
using LineTag = hn::CappedTag<Lane, tile_side>;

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

/// `changed`, with some bit set if two totals differ. As whole numbers, it is one instruction of
/// AVX-512.
template <typename Lane>
HWY_INLINE Vector<Lane> with_change(Vector<Lane> changed, Vector<Lane> before, Vector<Lane> after) {
  const hn::RebindToUnsigned<Tag<Lane>> du;
  return hn::BitCast(Tag<Lane>(), hn::Or(hn::BitCast(du, changed),
                                         hn::Xor(hn::BitCast(du, before), hn::BitCast(du, after))));
}

template <typename Lane>
HWY_INLINE bool any_bits(Vector<Lane> bits) {
  const hn::RebindToUnsigned<Tag<Lane>> du;
  return !hn::AllTrue(du, hn::Eq(hn::BitCast(du, bits), hn::Zero(du)));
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

  // A vector for each `Span` of each row. Whole prices have no weights.
  static constexpr std::ptrdiff_t weights_down = span_count * right;
  static constexpr std::ptrdiff_t weights_size =
      std::is_same_v<Lane, double> ? tile_side * weights_down : 0;

  /// With `layers` after the costs.
  static constexpr std::size_t size(int layers) {
    return static_cast<std::size_t>(staging_size + weights_size + (layers + 1) * layer + margin);
  }
  static constexpr std::ptrdiff_t offset_of(Cell cell) {
    return cell.row * down + cell.col * right;
  }

  [[nodiscard]] Lane* staging(int lane = 0) const { return memory + lane * lane_stride; }
  [[nodiscard]] Lane* weights(int row, Span span) const {
    return memory + staging_size + row * weights_down + span * right;
  }
  [[nodiscard]] Lane* costs() const { return memory + staging_size + weights_size + margin; }
  [[nodiscard]] Lane* totals(int plane) const { return costs() + (plane + 1) * layer; }

  Lane* memory;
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

/// 128 bits from the row of every `square_side`th lane.
template <typename D, typename Lane>
HWY_INLINE hn::Vec<D> load_parts(D d, const Lane* from) {
  if constexpr (hn::MaxLanes(D()) == square_side<Lane>) {
    return hn::Load(d, from);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_parts(half, from + hn::MaxLanes(half) * Block<Lane>::lane_stride),
                       load_parts(half, from));
  }
}

template <typename D, typename Lane>
HWY_INLINE void store_parts(hn::Vec<D> parts, D d, Lane* to) {
  if constexpr (hn::MaxLanes(D()) == square_side<Lane>) {
    hn::Store(parts, d, to);
  } else {
    const hn::Half<D> half;
    store_parts(hn::LowerHalf(half, parts), half, to);
    store_parts(hn::UpperHalf(half, parts), half,
                to + hn::MaxLanes(half) * Block<Lane>::lane_stride);
  }
}

/// One staged row of every lane becomes `tile_side` vectors that lie `step` apart.
template <typename Lane>
HWY_NOINLINE void rows_to_lanes(const Lane* HWY_RESTRICT rows, Lane* HWY_RESTRICT cells,
                                std::ptrdiff_t step) {
  constexpr int side = square_side<Lane>;
  for (int first = 0; first < tile_side; first += side) {
    Vector<Lane> lines[side];
    for (int lane = 0; lane < side; ++lane) {
      lines[lane] = load_parts(Tag<Lane>(), rows + lane * Block<Lane>::lane_stride + first);
    }
    transpose_squares<Lane>(lines);
    for (int at = 0; at < side; ++at) store(lines[at], cells + (first + at) * step);
  }
}

/// The reverse of `rows_to_lanes`.
template <typename Lane>
HWY_NOINLINE void lanes_to_rows(const Lane* HWY_RESTRICT cells, std::ptrdiff_t step,
                                Lane* HWY_RESTRICT rows) {
  constexpr int side = square_side<Lane>;
  for (int first = 0; first < tile_side; first += side) {
    Vector<Lane> lines[side];
    for (int at = 0; at < side; ++at) lines[at] = load(cells + (first + at) * step);
    transpose_squares<Lane>(lines);
    for (int lane = 0; lane < side; ++lane) {
      store_parts(lines[lane], Tag<Lane>(), rows + lane * Block<Lane>::lane_stride + first);
    }
  }
}

#endif

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

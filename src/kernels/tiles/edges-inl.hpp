// Bringing the tiles' edges into the lanes, and writing back those that the sweeps improve.

#include <algorithm>
#include <bit>
#include <utility>

#include "kernels/tiles/lines-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

template <typename Lane>
class Edges {
  using Code = typename Lines<Lane>::Code;

 public:
  Edges(Block<Lane> block, const TileJob& job)
      : block_(block),
        steps_(job.graph->steps),
        visits_(job.visits),
        line_count_(steps_.planes() * steps_.reach()) {}

  /// The memory that it needs before the block's.
  static std::ptrdiff_t size(const Steps& steps) {
    return 4 * steps.planes() * steps.reach() * line_size;
  }

  [[nodiscard]] const Lines<Lane>& lines_of(int lane) const { return lines_[lane]; }

  /// Sets the block's totals to those of the edges and the seeds alone.
  HWY_NOINLINE void bring_in() {
    for (int plane = 0; plane < steps_.planes(); ++plane) {
      for (int row = 0; row < tile_side; ++row) {
        Lane* const cells = block_.totals(plane) + row * block_.down;
        for (int col = 0; col < tile_side; ++col)
          store(all(blocked<Lane>), cells + col * block_.right);
      }
    }
    choose_bases();
    for (int line = 0; line < line_count_; ++line) {
      for (int lane = static_cast<int>(visits_.size()); lane < lanes_of<Lane>; ++lane) {
        for (int at = 0; at < 4 * tile_side; at += lanes_of<Lane>)
          store(all(blocked<Lane>), block_.staging(lane) + at);
      }
      for (int lane = 0; lane < std::ssize(visits_); ++lane) {
        for (int edge = 0; edge < 4; ++edge) {
          lines_[lane].decode(codes_[lane][edge] + line * tile_side,
                              block_.staging(lane) + edge * tile_side);
        }
      }
      for (int edge = 0; edge < 4; ++edge) take_in(edge, line);
    }
    for (unsigned lanes = seeded_; lanes != 0; lanes &= lanes - 1)
      plant_seeds(std::countr_zero(lanes));
  }

  /// Leaves out the lanes that are `result.unfit`.
  HWY_NOINLINE void improve(BatchResult& result) const {
    Offer* offer = result.offers.data();
    int newly_reached = 0;
    for (int edge = 0; edge < 4; ++edge) {
      const Gains gains = stage_gains(edge);
      for (unsigned lanes = gains.lanes & present_[edge] & ~result.unfit; lanes != 0;
           lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        auto* const codes = static_cast<Code*>(visits_[lane].edges[edge]);
        for (int at = 0; at < line_count_ * tile_side; at += tile_side) {
          lines_[lane].merge(block_.staging(lane) + at, codes + at);
        }
        *offer++ = {lines_[lane].total_of(gains.lowest[lane]), lane, static_cast<Edge>(edge),
                    static_cast<std::uint16_t>(gains.cells[lane])};
        newly_reached += static_cast<int>(gains.newly_reached[lane]);
      }
    }
    result.offer_count = static_cast<int>(offer - result.offers.data());
    result.newly_reached = newly_reached;
  }

 private:
  using Bits = hwy::MakeUnsigned<Lane>;
  static constexpr int right_edge = static_cast<int>(Edge::right);
  static constexpr std::ptrdiff_t line_size = tile_side * Block<Lane>::right;
  HWY_ALIGN static constexpr Code unreached[8 * tile_side]{};

  // Where one line of an edge starts among the totals, and how it runs.
  struct Line {
    Lane* first;
    std::ptrdiff_t step;
  };

  // How one edge of each lane has improved since it was loaded.
  struct Gains {
    HWY_ALIGN Lane lowest[lanes_of<Lane>];
    HWY_ALIGN Bits cells[lanes_of<Lane>];
    HWY_ALIGN Bits newly_reached[lanes_of<Lane>];
    unsigned lanes;
  };

  [[nodiscard]] Line line_of(int edge, int line) const {
    Lane* const totals = block_.totals(steps_.reach() == 1 ? line : 0);
    const int inset =
        (steps_.reach() == 1 ? 0 : line) + (edge % 2 == 0 ? 0 : tile_side - steps_.reach());
    return edge < 2 ? Line{totals + inset * block_.down, block_.right}
                    : Line{totals + inset * block_.right, block_.down};
  }

  // A line as it was loaded.
  [[nodiscard]] Lane* loaded(int edge, int line) const {
    return block_.memory - (line * 4 + edge + 1) * line_size;
  }

  // Calls `visit(total, held)` along each lane's right edge that is not in its usual place. `held`
  // is that cell's place in `line`.
  template <typename Visit>
  void along_inset_edges(Line usual, Lane* line, const Visit& visit) const {
    for (std::size_t lane = 0; lane < visits_.size(); ++lane) {
      const int inset = visits_[lane].right_inset;
      Lane* const first = usual.first - inset * block_.right + lane;
      for (int at = 0; inset > 0 && at < tile_side; ++at) {
        visit(first[at * usual.step], line[at * block_.right + lane]);
      }
    }
  }

  void choose_bases() {
    for (int lane = 0; lane < std::ssize(visits_); ++lane) {
      const TileVisit& visit = visits_[lane];
      for (int edge = 0; edge < 4; ++edge) {
        const auto* const codes = static_cast<const Code*>(visit.edges[edge]);
        codes_[lane][edge] = codes != nullptr ? codes : unreached;
        present_[edge] |= static_cast<unsigned>(codes != nullptr) << lane;
      }
      seeded_ |= static_cast<unsigned>(!visit.seeds.empty()) << lane;
      lines_[lane].choose_base(codes_[lane], line_count_, visit.seeds);
    }
  }

  void take_in(int edge, int line) const {
    const Line place = line_of(edge, line);
    Lane* offered = loaded(edge, line);
    rows_to_lanes(block_.staging() + edge * tile_side, offered, block_.right);
    HWY_ALIGN Lane rest[line_size];
    if (edge == right_edge && steps_.wraps()) {
      std::copy_n(std::exchange(offered, rest), line_size, rest);
      along_inset_edges(place, rest, [](Lane& total, Lane& held) {
        total = std::min(total, std::exchange(held, blocked<Lane>));
      });
    }
    // Edges cross at the corners, where the lower total counts.
    for (int at = 0; at < tile_side; ++at) {
      Lane* const cell = place.first + at * place.step;
      store(hn::Min(load(cell), load(offered + at * block_.right)), cell);
    }
  }

  void plant_seeds(int lane) const {
    for (const auto& [state, spent] : visits_[lane].seeds) {
      const std::ptrdiff_t at = block_.offset_of(state.cell - visits_[lane].corner) + lane;
      Lane& total = block_.totals(state.plane)[at];
      total = std::min(total, lines_[lane].in_lane(spent));
    }
  }

  // Also stages the edge's lines as plain rows.
  [[nodiscard]] HWY_INLINE Gains stage_gains(int edge) const {
    const Tag<Lane> d;
    const Tag<Bits> bits;
    const auto wall = all(blocked<Lane>);
    auto lowest = wall;
    auto cells = hn::Zero(bits);
    auto newly_reached = hn::Zero(bits);
    for (int line = 0; line < line_count_; ++line) {
      Line place = line_of(edge, line);
      HWY_ALIGN Lane gathered[line_size];
      if (edge == right_edge && steps_.wraps()) {
        for (int at = 0; at < tile_side; ++at) {
          store(load(place.first + at * place.step), gathered + at * block_.right);
        }
        along_inset_edges(place, gathered, [](Lane total, Lane& held) { held = total; });
        place = {gathered, block_.right};
      }
      lanes_to_rows(place.first, place.step, block_.staging() + line * tile_side);
      const Lane* const earlier = loaded(edge, line);
#pragma GCC unroll 4
      for (int at = tile_side - 1; at >= 0; --at) {
        const auto before = load(earlier + at * block_.right);
        const auto now = load(place.first + at * place.step);
        // A total never rises.
        const auto same = hn::Eq(now, before);
        const auto fell = hn::BitCast(bits, hn::VecFromMask(d, hn::Not(same)));
        lowest = hn::Min(lowest, hn::IfThenElse(same, wall, now));
        cells = hn::Sub(hn::Add(cells, cells), fell);
        newly_reached = hn::Sub(
            newly_reached, hn::IfThenElseZero(hn::RebindMask(bits, hn::Eq(before, wall)), fell));
      }
    }
    Gains gains;
    store(lowest, gains.lowest);
    store(cells, gains.cells);
    store(newly_reached, gains.newly_reached);
    std::uint8_t mask[8]{};
    hn::StoreMaskBits(d, hn::Ne(lowest, wall), mask);
    gains.lanes = mask[0] | mask[1] << 8U | mask[2] << 16U | unsigned{mask[3]} << 24U;
    return gains;
  }

  Block<Lane> block_;
  const Steps& steps_;
  std::span<const TileVisit> visits_;
  int line_count_;
  /// A bit for each lane that has that edge, and for each that has seeds.
  std::array<unsigned, 4> present_{};
  unsigned seeded_ = 0;
  std::array<const Code*, 4> codes_[lanes_of<Lane>];
  Lines<Lane> lines_[lanes_of<Lane>];
};

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

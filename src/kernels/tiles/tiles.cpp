#include "kernels/tiles/tiles.hpp"

#include <algorithm>
#include <utility>

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/tiles/tiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/tiles/lines-inl.hpp"
#include "kernels/tiles/pricing-inl.hpp"
#include "kernels/tiles/settle-inl.hpp"
#include "kernels/tiles/terrain-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {
namespace {

template <typename Lane>
class Batch {
  using Code = typename Lines<Lane>::Code;

 public:
  Batch(void* scratch, const TileJob& job, BatchResult& result)
      : block_{static_cast<Lane*>(scratch)},
        job_(job),
        steps_(job.graph->steps),
        count_(static_cast<int>(job.visits.size())),
        result_(result) {}

  void run() {
    load_layer(block_, job_, job_.graph->grid, job_.graph->walls, block_.costs());
    if constexpr (is_wide) {
      if (job_.graph->terrain) load_terrain(block_, job_);
    }
    for (int lane = 0; lane < count_; ++lane) {
      lines_[lane].choose_base(job_.visits[lane], edge_length(steps_));
    }
    for (int plane = 0; plane < steps_.planes(); ++plane) load_totals(plane);
    Prefetcher prefetcher(job_);
    const Diagonals rule = diagonals_in(block_, *job_.graph);
    if constexpr (is_wide) {
      if (!steps_.shortcuts().own_sweeps) price_steps(block_, *job_.graph, rule, prefetcher);
    }
    result_.rows_swept = steps_.planes() == 1 ? settle_moves(block_, steps_, rule, prefetcher)
                                              : settle_turns(block_, steps_, rule, prefetcher);
    result_.unfit = unfit_lanes();
    result_.offer_count = result_.newly_reached = 0;
    if (job_.improve_edges) improve_edges();
    paint();
  }

 private:
  static constexpr bool is_wide = std::is_same_v<Lane, double>;
  static constexpr int right_edge = static_cast<int>(Edge::right);

  // Where the line of an edge that lies `depth` cells into it starts, and how it runs.
  struct Line {
    std::ptrdiff_t start, step;
  };

  // Calls `visit(total, staged)` along one line of each right edge that is not in its usual place.
  template <typename Visit>
  void along_inset_edges(Lane* totals, Line usual, int staged_line, const Visit& visit) const {
    for (int lane = 0; steps_.wraps() && lane < count_; ++lane) {
      const int inset = job_.visits[lane].right_inset;
      Lane* const first = totals + usual.start - inset * block_.right + lane;
      for (int at = 0; inset > 0 && at < tile_side; ++at) {
        visit(first[at * usual.step], block_.staging(lane)[staged_line * tile_side + at]);
      }
    }
  }

  [[nodiscard]] Line line_of(int edge, int depth) const {
    const int inset = depth + (edge % 2 == 0 ? 0 : tile_side - steps_.reach());
    return edge < 2 ? Line{inset * block_.down, block_.right}
                    : Line{inset * block_.right, block_.down};
  }

  [[nodiscard]] Code* codes_of(int lane, int edge, int line) const {
    auto* const codes = static_cast<Code*>(job_.visits[lane].edges[edge]);
    return codes == nullptr ? nullptr : codes + line * tile_side;
  }

  [[nodiscard]] bool fits(int lane) const { return (result_.unfit >> lane & 1U) == 0; }

  void load_totals(int plane) {
    Lane* const totals = block_.totals(plane);
    for (int row = 0; row < tile_side; ++row) {
      for (int col = 0; col < tile_side; ++col) {
        store(all(blocked<Lane>), totals + row * block_.down + col * block_.right);
      }
    }
    for (int depth = 0; depth < steps_.reach(); ++depth) {
      stage_edges(plane * steps_.reach() + depth);
      along_inset_edges(totals, line_of(right_edge, depth), right_edge,
                        [](Lane& total, Lane& staged) {
                          total = std::min(total, std::exchange(staged, blocked<Lane>));
                        });
      for (int edge = 0; edge < 4; ++edge) {
        // Edges cross at the corners, where the lower total counts.
        HWY_ALIGN Lane offered[tile_side * lanes_of<Lane>];
        rows_to_lanes(block_.staging() + edge * tile_side, offered, block_.right);
        const Line line = line_of(edge, depth);
        for (int at = 0; at < tile_side; ++at) {
          Lane* const cell = totals + line.start + at * line.step;
          store(hn::Min(load(cell), load(offered + at * block_.right)), cell);
        }
      }
    }
    if (steps_.starts_in(plane)) plant_seeds(totals);
  }

  void stage_edges(int line) {
    for (int lane = 0; lane < lanes_of<Lane>; ++lane) {
      for (int edge = 0; edge < 4; ++edge) {
        Lane* const staged = block_.staging(lane) + edge * tile_side;
        if (const Code* const codes = lane < count_ ? codes_of(lane, edge, line) : nullptr) {
          lines_[lane].decode(codes, staged);
        } else {
          for (int at = 0; at < tile_side; at += lanes_of<Lane>)
            store(all(blocked<Lane>), staged + at);
        }
      }
    }
  }

  void plant_seeds(Lane* totals) const {
    for (int lane = 0; lane < count_; ++lane) {
      for (const Source& seed : job_.visits[lane].seeds) {
        const Cell at = seed.cell - job_.visits[lane].corner;
        Lane& total = totals[at.row * block_.down + at.col * block_.right + lane];
        total = std::min(total, lines_[lane].in_lane(seed.total));
      }
    }
  }

  // A sum can only have saturated if it began within one arc of the top.
  [[nodiscard]] unsigned unfit_lanes() const {
    unsigned unfit = 0;
    if constexpr (std::is_same_v<Lane, Narrow>) {
      auto highest = all(Narrow{0});  // Plus one, so that unreached cells wrap to 0.
      for (int plane = 0; plane < steps_.planes(); ++plane) {
        for (int row = 0; row < tile_side; ++row) {
          const Lane* const cells = block_.totals(plane) + row * block_.down;
          for (int col = 0; col < tile_side; ++col) {
            highest = hn::Max(highest, hn::Add(load(cells + col * block_.right), all(Narrow{1})));
          }
        }
      }
      HWY_ALIGN Narrow by_lane[lanes_of<Narrow>];
      store(highest, by_lane);
      constexpr auto safe = static_cast<Narrow>(Lines<Narrow>::too_high - dearest_narrow_arc);
      for (int lane = 0; lane < count_; ++lane) {
        unfit |= static_cast<unsigned>(by_lane[lane] > safe) << lane;
      }
    }
    return unfit;
  }

  void improve_edges() {
    const int lines = steps_.planes() * steps_.reach();
    for (int edge = 0; edge < 4; ++edge) {
      for (int index = 0; index < lines; ++index) {
        const Line line = line_of(edge, steps_.reach() == 1 ? 0 : index);
        Lane* const totals = block_.totals(steps_.reach() == 1 ? index : 0);
        lanes_to_rows(totals + line.start, line.step, block_.staging() + index * tile_side);
        if (edge == right_edge) {
          along_inset_edges(totals, line, index, [](Lane total, Lane& staged) { staged = total; });
        }
      }
      int offers = result_.offer_count;
      int newly_reached = 0;
      for (int lane = 0; lane < count_; ++lane) {
        Code* const codes = codes_of(lane, edge, 0);
        if (codes == nullptr || !fits(lane)) continue;
        Gain<Code> gain;
        for (int at = 0; at < lines * tile_side; at += tile_side) {
          lines_[lane].merge(block_.staging(lane) + at, codes + at, gain);
        }
        // Whether an edge improves is a coin toss, so there is no branch on it.
        result_.offers[offers] = {Lines<Lane>::reached_total(gain.best), lane,
                                  static_cast<Edge>(edge), static_cast<std::uint16_t>(gain.cells)};
        offers += static_cast<int>(gain.best != 0);
        newly_reached += gain.newly_reached;
      }
      result_.offer_count = offers;
      result_.newly_reached += newly_reached;
    }
  }

  void paint() const {
    const auto wants_paint = [](const TileVisit& visit) { return visit.canvas.origin != nullptr; };
    if (std::none_of(job_.visits.begin(), job_.visits.end(), wants_paint)) return;
    for (int plane = 0; plane < steps_.planes(); ++plane) {
      for (int row = 0; row < tile_side; ++row) {
        lanes_to_rows(block_.totals(plane) + row * block_.down, block_.right,
                      block_.staging() + row * tile_side);
      }
      for (int lane = 0; lane < count_; ++lane) {
        if (wants_paint(job_.visits[lane]) && fits(lane)) paint_plane(lane, plane);
      }
    }
  }

  void paint_plane(int lane, int plane) const {
    constexpr int width = lanes_of<double>;
    const Canvas canvas = job_.visits[lane].canvas;
    const Lines<Lane> lines = lines_[lane];
    const auto limit = all(job_.limit);
    for (int row = 0; row < canvas.rows; ++row) {
      const Lane* const from = block_.staging(lane) + row * tile_side;
      double* const to = canvas.origin + plane * canvas.plane_stride + row * canvas.row_stride;
      HWY_ALIGN double sliver[width];
      for (int next = 0; next < canvas.cols; next += width) {
        // The last vector overlaps the one before, to stay off the next tile's cells.
        const int col = std::max(0, std::min(next, canvas.cols - width));
        const auto totals = lines.totals(from + col);
        hn::StoreU(hn::IfThenElse(hn::Gt(totals, limit), all(infinity), totals), Tag<double>(),
                   canvas.cols < width ? sliver : to + col);
      }
      if (canvas.cols < width) std::copy_n(sliver, canvas.cols, to);
    }
  }

  Block<Lane> block_;
  const TileJob& job_;
  const Steps& steps_;
  int count_;
  BatchResult& result_;
  Lines<Lane> lines_[lanes_of<Lane>];
};

template <typename Lane>
std::size_t scratch_size(const Steps& steps) {
  return Block<Lane>::size(steps.planes() + PriceLayers::count(steps));
}

template <typename Lane>
void prepare(void* scratch, const Graph& graph) {
  const Block<Lane> block{static_cast<Lane*>(scratch)};
  std::fill_n(block.memory, scratch_size<Lane>(graph.steps), blocked<Lane>);
  if constexpr (std::is_same_v<Lane, double>) fill_weights(block, graph);
}

template <typename Lane>
void run(void* scratch, const TileJob& job, BatchResult& result) {
  Batch<Lane>(scratch, job, result).run();
}

template <typename Lane>
TileKernel kernel_of(const Graph& graph) {
  static_assert(lanes_of<Lane> <= most_lanes);
  return {lanes_of<Lane>, scratch_size<Lane>(graph.steps) * sizeof(Lane), &prepare<Lane>,
          &run<Lane>};
}

}  // namespace

TileKernel kernel_of_width(Width width, const Graph& graph) {
  return width == Width::narrow ? kernel_of<Narrow>(graph) : kernel_of<double>(graph);
}

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lowroad {

TileKernel tile_kernel(Kernel kernel, Width width, const Graph& graph) {
  return LOWROAD_FOR_KERNEL(kernel, kernel_of_width)(width, graph);
}

}  // namespace lowroad
#endif

// Each hub has one field, as far as its dearest corridor reaches. That tells a search back from
// each link's other end exactly what is still to pay, so it stays inside the corridor.

#include "analysis/links/mosaic.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>

#include "analysis/bands.hpp"
#include "analysis/excess.hpp"
#include "analysis/links/fans.hpp"
#include "analysis/links/sparse_totals.hpp"
#include "search/search.hpp"

namespace lowroad {
namespace {

struct Mosaic {
  Pages<double> excess;
  struct alignas(64) RowLock {
    std::mutex mutex;
  };
  std::array<RowLock, 251> locks = {};
};

class MosaicPainter {
 public:
  MosaicPainter(const Network& network, double within, Mosaic& mosaic)
      : network_(network),
        graph_(network.graph),
        within_(within),
        mosaic_(mosaic),
        out_(graph_, true),
        back_(network.backward, true),
        before_(graph_) {}

  void paint(Fan fan, Run& run) {
    Task out{seeds_of(graph_, *fan[0].hub), 0};
    for (const Spoke& spoke : fan) out.limit = std::max(out.limit, excess_of(*spoke.link).reach());
    before_.clear();
    out_.visit_field(
        out, run, [&](State first, std::span<const double> row) { before_.write_row(first, row); });
    if (graph_.steps.pays_start()) take_off_own_costs();
    for (const Spoke& spoke : fan) paint_corridor(spoke, run);
  }

 private:
  [[nodiscard]] Excess excess_of(const Link& link) const {
    return {graph_, link.total, std::min(network_.limit, link.total + within_),
            tolerance_of(graph_, {})};
  }

  // The way on from a cell counts it too.
  void take_off_own_costs() {
    before_.for_each_row([&](Cell first, std::span<double> totals) {
      costs_.resize(totals.size());
      graph_.read_costs(first, costs_);
      for (std::size_t at = 0; at < totals.size(); ++at)
        totals[at] -= std::min(costs_[at], std::numeric_limits<double>::max());
    });
  }

  void paint_corridor(const Spoke& spoke, Run& run) {
    const std::function still_to_pay = [&](const Box& cells) {
      double least = infinity;
      for_each_state(graph_, cells, [&](State state) {
        least = std::min(least, before_.at({graph_.steps.wrapped(state.cell), state.plane}));
      });
      return least;
    };
    const Excess excess = excess_of(*spoke.link);
    Task back{seeds_of(network_.backward, *spoke.tip), excess.reach(), {}, {}, &still_to_pay};
    back_.visit_field(back, run, [&](State first, std::span<const double> ahead) {
      double* const least = &mosaic_.excess[index_of(graph_.grid, first.cell)];
      // A tile's rows come in turn, and lie far apart in memory.
      prefetch(least + graph_.grid.cols() *
                           std::ptrdiff_t{first.cell.row + 4 < graph_.grid.rows() ? 4 : 0});
      std::unique_lock lock(mosaic_.locks[first.cell.row % mosaic_.locks.size()].mutex,
                            std::defer_lock);
      const State turned = graph_.steps.turned(first, graph_.steps.planes() / 2);
      before_.read_row(turned, ahead.size(), [&](std::size_t at, std::span<const double> piece) {
        for (const double before : piece) {
          if (const double more = excess(before + ahead[at]); more < infinity) {
            if (!lock) lock.lock();
            least[at] = std::min(least[at], more);
          }
          ++at;
        }
      });
    });
  }

  const Network& network_;
  const Graph& graph_;
  double within_;
  Mosaic& mosaic_;
  Search out_, back_;
  /// What the way from the hub to each state adds to a way on from it.
  SparseTotals before_;
  std::vector<double> costs_;
};

}  // namespace

Pages<double> mosaic_of(const Network& network, std::vector<Link*> links, double within, Run& run) {
  const Graph& graph = network.graph;
  Mosaic mosaic{Pages<double>(cell_count(graph.grid))};
  for_each_band(graph.grid, threads_for_a_pass(graph, run), run, [&](int, const Box& band) {
    double* const cells = mosaic.excess.data();
    std::fill(cells + index_of(graph.grid, band.first), cells + index_of(graph.grid, band.last) + 1,
              infinity);
  });
  const int threads = threads_for_fans(graph, links.size(), run);
  std::vector<std::optional<MosaicPainter>> painters(static_cast<std::size_t>(threads));
  for_each_fan(network, std::move(links), network.best_hub, threads, run,
               [&](int thread, Fan fan, Run& alone) {
                 std::optional<MosaicPainter>& painter = painters[thread];
                 (painter ? *painter : painter.emplace(network, within, mosaic)).paint(fan, alone);
               });
  return std::move(mosaic.excess);
}

}  // namespace lowroad

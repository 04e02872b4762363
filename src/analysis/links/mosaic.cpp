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
        behind_(graph_, Width::wide, false) {}

  void paint(Fan fan, Run& run) {
    Task out{seeds_of(graph_, network_.places[fan[0]->from]), 0};
    for (const Link* const link : fan) out.limit = std::max(out.limit, excess_of(*link).reach());
    out_.reach_goals(out, run);
    const auto totals = behind_.view<Width::wide>();
    out_.for_each_reached(out, run, [&](State first, std::span<const double> row) {
      const std::size_t index = graph_.index(first);
      for (std::size_t at = 0; at < row.size(); ++at) totals.set(index + at, row[at]);
      written_.emplace_back(totals.values + index, row.size());
    });
    for (const Link* const link : fan) paint_corridor(*link, run);
    for (const std::span<double> row : written_) std::fill(row.begin(), row.end(), 0);
    written_.clear();
  }

 private:
  [[nodiscard]] Excess excess_of(const Link& link) const {
    return {graph_, link.total, std::min(network_.limit, link.total + within_),
            tolerance_of(graph_, {})};
  }

  /// What the way to a state adds to a way on from it, which may count its cell too.
  [[nodiscard]] double before(State state) const {
    const double total = behind_.view<Width::wide>().ceiling_or_total(graph_.index(state));
    return pays_start_ && total < infinity ? total - graph_.cost(state.cell) : total;
  }

  void paint_corridor(const Link& link, Run& run) {
    const std::function still_to_pay = [&](const Box& cells) {
      double least = infinity;
      for_each_state(graph_, cells, [&](State state) {
        least = std::min(least, before({graph_.steps.wrapped(state.cell), state.plane}));
      });
      return least;
    };
    const Excess excess = excess_of(link);
    const Place& end = network_.ends[link.to.value_or(0)];
    Task back{seeds_of(network_.backward, end), excess.reach(), {}, {}, &still_to_pay};
    back_.reach_goals(back, run);
    back_.for_each_reached(back, run, [&](State first, std::span<const double> ahead) {
      std::unique_lock lock(mosaic_.locks[first.cell.row % mosaic_.locks.size()].mutex,
                            std::defer_lock);
      double* const least = &mosaic_.excess[index_of(graph_.grid, first.cell)];
      State state = graph_.steps.turned(first, graph_.steps.planes() / 2);
      for (std::size_t at = 0; at < ahead.size(); ++at, ++state.cell.col) {
        const double more = excess(before(state) + ahead[at]);
        if (more == infinity) continue;
        if (!lock) lock.lock();
        least[at] = std::min(least[at], more);
      }
    });
  }

  const Network& network_;
  const Graph& graph_;
  bool pays_start_ = graph_.steps.pays_start();
  double within_;
  Mosaic& mosaic_;
  Search out_, back_;
  DenseTotals behind_;
  std::vector<std::span<double>> written_;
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
  for_each_fan(std::move(links), Hub::from, threads, run, [&](int thread, Fan fan, Run& alone) {
    std::optional<MosaicPainter>& painter = painters[thread];
    (painter ? *painter : painter.emplace(network, within, mosaic)).paint(fan, alone);
  });
  return std::move(mosaic.excess);
}

}  // namespace lowroad

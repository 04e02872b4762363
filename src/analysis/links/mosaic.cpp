// Each hub has one field, as far as its most expensive corridor reaches. That tells a search back
// from each link's other end exactly what is still to pay, so it stays inside the corridor.

#include "analysis/links/mosaic.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>

#include "analysis/excess.hpp"
#include "analysis/field_data.hpp"
#include "analysis/links/one_to_many.hpp"
#include "analysis/links/sparse_totals.hpp"
#include "search/search.hpp"

namespace lowroad {
namespace {

struct Mosaic {
  Store<double> excess;
  struct alignas(64) RowLock {
    std::mutex mutex;
  };
  std::array<RowLock, 251> locks = {};
};

Excess excess_over(const Link& link, const Network& network, double within) {
  return {network.graph, link.total, std::min(network.limit, link.total + within),
          tolerance_of(network.graph, {})};
}

/// The same, once `before` has the totals from the hub.
template <typename Before>
Excess excess_over(const Spoke& spoke, const Network& network, double within,
                   const Before& before) {
  Excess excess = excess_over(*spoke.link, network, within);
  double at_tip = infinity;
  for (const Cell cell : *spoke.tip) at_tip = std::min(at_tip, before(State{cell}));
  excess.measure_from(at_tip);
  return excess;
}

/// The search from a query's hub, which goes as far as its widest corridor.
Task task_from_hub(OneToMany query, const Network& network, double within) {
  Task out{seeds_of(network.graph, *query[0].hub), 0};
  for (const Spoke& spoke : query)
    out.limit = std::max(out.limit, excess_over(*spoke.link, network, within).reach());
  return out;
}

/// For `Task::still_to_pay`, from what the way from the hub to each state adds.
template <typename Before>
std::function<double(const Box&)> least_in_box(const Graph& graph, const Before& before) {
  return [&graph, before](const Box& cells) {
    double least = infinity;
    for_each_state(graph, cells, [&](State state) {
      least = std::min(least, before({graph.steps.wrapped(state.cell), state.plane}));
    });
    return least;
  };
}

/// Lowers the mosaic by one query's corridors, where the grid is on the disk.
void add_query_in_blocks(OneToMany query, const Network& network, double within,
                         Store<double>& mosaic, Run& run) {
  const Graph& graph = network.graph;
  Task out = task_from_hub(query, network, within);
  const Store<double> from_hub = state_totals_of(graph, out, run);
  const auto before = [&](State state) {
    const double total = from_hub.at(state);
    // The way on from a cell counts it too.
    return total < infinity && graph.steps.pays_start() ? total - graph.cost(state.cell) : total;
  };
  const std::function still_to_pay = least_in_box(graph, before);
  Search search(network.backward, true);
  for (const Spoke& spoke : query) {
    const Excess excess = excess_over(spoke, network, within, before);
    Task back{seeds_of(network.backward, *spoke.tip), excess.reach(), {}, {}, &still_to_pay};
    search.visit_field(back, run, [&](State first, std::span<const double> ahead) {
      State state = graph.steps.turned(first, graph.steps.planes() / 2);
      for (const double rest : ahead) {
        const double more = rest < infinity ? excess(before(state) + rest) : infinity;
        if (more < infinity && more < mosaic.at({state.cell})) mosaic.set({state.cell}, more);
        ++state.cell.col;
      }
    });
  }
}

class MosaicWriter {
 public:
  MosaicWriter(const Network& network, double within, Mosaic& mosaic)
      : network_(network),
        graph_(network.graph),
        within_(within),
        mosaic_(mosaic),
        out_(graph_, true),
        back_(network.backward, true),
        before_(graph_) {}

  void write(OneToMany query, Run& run) {
    Task out = task_from_hub(query, network_, within_);
    before_.clear();
    out_.visit_field(
        out, run, [&](State first, std::span<const double> row) { before_.write_row(first, row); });
    if (graph_.steps.pays_start()) take_off_own_costs();
    for (const Spoke& spoke : query) write_corridor(spoke, run);
  }

 private:
  // The way on from a cell counts it too.
  void take_off_own_costs() {
    before_.for_each_row([&](Cell first, std::span<double> totals) {
      costs_.resize(totals.size());
      graph_.read_costs(first, costs_);
      for (std::size_t at = 0; at < totals.size(); ++at)
        totals[at] -= std::min(costs_[at], std::numeric_limits<double>::max());
    });
  }

  void write_corridor(const Spoke& spoke, Run& run) {
    const auto from_hub = [this](State state) { return before_.at(state); };
    const std::function still_to_pay = least_in_box(graph_, from_hub);
    const Excess excess = excess_over(spoke, network_, within_, from_hub);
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

Store<double> mosaic_of(const Network& network, std::vector<Link*> links, double within, Run& run) {
  const Graph& graph = network.graph;
  Mosaic mosaic{Store<double>::for_cells(graph.grid, infinity)};
  if (mosaic.excess.is_on_disk()) {
    for_each_query(network, std::move(links), network.best_hub, 1, run,
                   [&](int, OneToMany query, Run& alone) {
                     add_query_in_blocks(query, network, within, mosaic.excess, alone);
                   });
    return std::move(mosaic.excess);
  }
  run.pass_over(cell_count(graph.grid), [&](std::size_t first, std::size_t end) {
    std::fill(mosaic.excess.data() + first, mosaic.excess.data() + end, infinity);
  });
  const int threads = threads_for_queries(graph, links.size(), run);
  std::vector<std::optional<MosaicWriter>> writers(static_cast<std::size_t>(threads));
  for_each_query(network, std::move(links), network.best_hub, threads, run,
                 [&](int thread, OneToMany query, Run& alone) {
                   std::optional<MosaicWriter>& writer = writers[thread];
                   (writer ? *writer : writer.emplace(network, within, mosaic)).write(query, alone);
                 });
  return std::move(mosaic.excess);
}

}  // namespace lowroad

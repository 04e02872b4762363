#include "analysis/nearest.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "analysis/bands.hpp"
#include "analysis/tight_arcs.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

/// Spreads labels along tight arcs. Several threads may spread at once: where they meet, the
/// earlier source takes over from the later.
class Flood {
 public:
  Flood(const Graph& graph, const double* totals, Run& run)
      : graph_(graph),
        totals_(totals),
        tight_(tight_arcs(graph, totals, run)),
        labels_(graph.state_count()) {}

  template <bool IsShared>
  void spread_from(const Source& source, std::uint32_t label, std::vector<State>& waiting,
                   Run* reporter) const {
    if (!graph_.is_open(source.cell)) return;
    const double start = graph_.start_total(source.cell, source.total);
    for (State state{source.cell, 0}; state.plane < graph_.steps.planes(); ++state.plane) {
      const std::size_t index = graph_.index(state);
      if (graph_.steps.starts_in(state.plane) && totals_[index] == start &&
          claim<IsShared>(index, label))
        waiting.push_back(state);
    }
    std::vector<State> front;
    while (!waiting.empty()) {
      front.swap(waiting);
      waiting.clear();
      for (const State from : front) {
        for (unsigned arcs = tight_[graph_.index(from)]; arcs != 0; arcs &= arcs - 1) {
          const State to = graph_.steps.after(from, std::countr_zero(arcs));
          if (claim<IsShared>(graph_.index(to), label)) waiting.push_back(to);
        }
      }
      if (reporter != nullptr) reporter->tick(0);
    }
  }

  Pages<std::uint32_t> take() { return std::move(labels_); }

 private:
  template <bool IsShared>
  [[nodiscard]] bool claim(std::size_t index, std::uint32_t label) const {
    const std::atomic_ref held(labels_[index]);
    for (std::uint32_t seen = held.load(std::memory_order_relaxed); seen - 1 >= label;) {
      if constexpr (!IsShared) {
        held.store(label, std::memory_order_relaxed);
        return true;
      }
      if (held.compare_exchange_weak(seen, label, std::memory_order_relaxed)) return true;
    }
    return false;
  }

  const Graph& graph_;
  const double* totals_;
  Pages<std::uint16_t> tight_;
  Pages<std::uint32_t> labels_;
};

}  // namespace

Pages<std::uint32_t> label_states(const Graph& graph, std::span<const Source> sources,
                                  const double* totals, Run& run) {
  if (sources.size() > ~std::uint32_t{0}) {
    refuse("there are too many sources to label: 2^32 or more");
  }
  Flood flood(graph, totals, run);
  const int threads = threads_for_a_pass(graph, run);
  run.note_threads(share_items(sources.size(), threads, [&](int thread, std::size_t at) {
    std::vector<State> waiting;
    (flood.*(threads > 1 ? &Flood::spread_from<true> : &Flood::spread_from<false>))(
        sources[at], static_cast<std::uint32_t>(at + 1), waiting, thread == 0 ? &run : nullptr);
  }));
  return flood.take();
}

Pages<std::uint32_t> label_cells(const Graph& graph, std::span<const Source> sources,
                                 const double* totals, Pages<std::uint32_t> labels) {
  const std::size_t cells = cell_count(graph.grid);
  const auto best_at = [&](std::size_t cell) {
    std::pair<double, std::uint32_t> best{infinity, 0};
    for (int plane = 0; plane < graph.steps.planes(); ++plane) {
      const std::size_t state = plane * cells + cell;
      if (graph.steps.ends_in(plane)) best = std::min(best, {totals[state], labels[state]});
    }
    return best;
  };
  Pages<std::uint32_t> separate(graph.steps.planes() > 1 ? cells : 0);
  for (std::size_t cell = 0; cell < separate.size(); ++cell) separate[cell] = best_at(cell).second;
  Pages<std::uint32_t>& nearest = graph.steps.planes() > 1 ? separate : labels;
  for (std::size_t label = sources.size(); label > 0; --label) {
    const auto [cell, spent] = sources[label - 1];
    const double start = graph.is_open(cell) ? graph.start_total(cell, spent) : infinity;
    const std::size_t index = index_of(graph.grid, cell);
    if (start < infinity && start == best_at(index).first)
      nearest[index] = static_cast<std::uint32_t>(label);
  }
  return std::move(nearest);
}

}  // namespace lowroad

#include "analysis/field_data.hpp"

#include <algorithm>
#include <vector>

#include "graph/words.hpp"

namespace lowroad {
namespace {

class Labeller {
 public:
  Labeller(const Graph& graph, const double* totals, Run& run)
      : graph_(graph), totals_(totals), run_(run), labels_(graph.state_count()) {}

  // Sources go in order, so whatever is labelled already has an earlier one, as has all beyond it.
  void spread_from(const Source& source, std::uint32_t label) {
    if (!graph_.is_open(source.cell)) return;
    for (State state{source.cell, 0}; state.plane < graph_.steps.planes(); ++state.plane) {
      if (graph_.steps.starts_in(state.plane)) claim(state, start_of(source), label);
    }
    while (!waiting_.empty()) {
      const State from = waiting_.back();
      waiting_.pop_back();
      const double total = totals_[graph_.index(from)];
      graph_.for_each_arc(
          from, [&](State to, double cost) { claim(to, total + cost, label); },
          [&](State to) {
            const std::size_t index = graph_.index(to);
            return labels_[index] == 0 && totals_[index] >= total;
          });
      if (++labelled_ % (1U << 16U) == 0) {
        run_.tick(static_cast<double>(labelled_) / static_cast<double>(labels_.size()));
      }
    }
  }

  [[nodiscard]] bool keeps_own_cell(const Source& source) const {
    return graph_.is_open(source.cell) && start_of(source) < infinity &&
           start_of(source) == best_at(index_of(graph_.grid, source.cell)).first;
  }

  Pages<std::uint32_t> by_cell() {
    if (graph_.steps.planes() == 1) return std::move(labels_);
    Pages<std::uint32_t> labels(cell_count(graph_.grid));
    for (std::size_t cell = 0; cell < labels.size(); ++cell) labels[cell] = best_at(cell).second;
    return labels;
  }

 private:
  [[nodiscard]] double start_of(const Source& source) const {
    return graph_.start_total(source.cell, source.total);
  }

  void claim(State state, double total, std::uint32_t label) {
    const std::size_t index = graph_.index(state);
    if (labels_[index] != 0 || total != totals_[index] || total == infinity) return;
    labels_[index] = label;
    waiting_.push_back(state);
  }

  [[nodiscard]] std::pair<double, std::uint32_t> best_at(std::size_t cell) const {
    std::pair<double, std::uint32_t> best{infinity, 0};
    for (int plane = 0; plane < graph_.steps.planes(); ++plane) {
      const std::size_t state = plane * cell_count(graph_.grid) + cell;
      if (graph_.steps.ends_in(plane)) best = std::min(best, {totals_[state], labels_[state]});
    }
    return best;
  }

  const Graph& graph_;
  const double* totals_;
  Run& run_;
  Pages<std::uint32_t> labels_;
  std::vector<State> waiting_;
  std::size_t labelled_ = 0;
};

}  // namespace

Pages<std::uint32_t> label_nearest(const Graph& graph, std::span<const Source> sources,
                                   const double* totals, Run& run) {
  if (sources.size() > ~std::uint32_t{0}) {
    refuse("there are too many sources to label: 2^32 or more");
  }
  Labeller labeller(graph, totals, run);
  std::vector<bool> keeps_own_cell;
  std::uint32_t label = 0;
  for (const Source& source : sources) {
    labeller.spread_from(source, ++label);
    keeps_own_cell.push_back(labeller.keeps_own_cell(source));
  }
  Pages<std::uint32_t> nearest = labeller.by_cell();
  for (; label > 0; --label) {
    if (keeps_own_cell[label - 1]) nearest[index_of(graph.grid, sources[label - 1].cell)] = label;
  }
  return nearest;
}

}  // namespace lowroad

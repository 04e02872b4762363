#include "analysis/nearest.hpp"

#include <algorithm>
#include <utility>

#include "analysis/blocks/labels.hpp"
#include "graph/words.hpp"
#include "search/blocks/block_work.hpp"

namespace lowroad {

Pages<std::uint32_t> label_states(const Graph& graph, std::span<const Source> sources,
                                  const double* totals, Run& run) {
  if (sources.size() > ~std::uint32_t{0}) {
    refuse("there are too many sources to label: 2^32 or more");
  }
  return works_in_blocks(run) ? label_in_blocks(graph, sources, totals, run)
                              : flood_labels(graph, {sources}, {}, totals, run);
}

std::pair<double, std::uint32_t> best_heading(const Graph& graph, const double* totals,
                                              const std::uint32_t* labels, std::size_t cell) {
  std::pair<double, std::uint32_t> best{infinity, 0};
  for (int plane = 0; plane < graph.steps.planes(); ++plane) {
    const std::size_t state = plane * cell_count(graph.grid) + cell;
    if (graph.steps.ends_in(plane)) best = std::min(best, {totals[state], labels[state]});
  }
  return best;
}

Pages<std::uint32_t> label_cells(const Graph& graph, const NumberedSources& sources,
                                 const double* totals, Pages<std::uint32_t> labels, Run& run) {
  const std::size_t cells = cell_count(graph.grid);
  const auto best_at = [&](std::size_t cell) {
    return best_heading(graph, totals, labels.data(), cell);
  };
  Pages<std::uint32_t> separate(graph.steps.planes() > 1 ? cells : 0);
  run.pass_over(separate.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t cell = first; cell < end; ++cell) separate[cell] = best_at(cell).second;
  });
  Pages<std::uint32_t>& nearest = graph.steps.planes() > 1 ? separate : labels;
  for (std::size_t at = sources.list.size(); at-- > 0;) {
    const auto [cell, spent] = sources.list[at];
    const double start = graph.is_open(cell) ? graph.start_total(cell, spent) : infinity;
    const std::size_t index = index_of(graph.grid, cell);
    if (start < infinity && start == best_at(index).first) nearest[index] = sources.label(at);
  }
  return std::move(nearest);
}

}  // namespace lowroad

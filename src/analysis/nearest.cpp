#include "analysis/nearest.hpp"

#include <algorithm>
#include <utility>

#include "analysis/bands.hpp"
#include "analysis/blocks/labels.hpp"
#include "graph/words.hpp"
#include "search/any_angle/rays.hpp"

namespace lowroad {
namespace {

/// A total and its label.
constexpr std::pair<double, std::uint32_t> unreached_label{infinity, 0};

}  // namespace

Store<std::uint32_t> label_states(const Graph& graph, std::span<const Source> sources,
                                  const Store<double>& totals, Run& run) {
  if (sources.size() > ~std::uint32_t{0}) {
    refuse("there are too many sources to label: 2^32 or more");
  }
  const auto spread_from = [&](const NumberedSources& seeds) -> Store<std::uint32_t> {
    if (totals.is_on_disk()) return label_in_blocks(graph, seeds, totals, run);
    return {graph.grid, flood_labels(graph, seeds, {}, totals.data(), run)};
  };
  if (!graph.steps.is_any_angle()) return spread_from({sources});
  const RayedSeeds rayed = with_rays(graph, sources);
  const NumberedSources seeds{rayed.seeds, rayed.origins};
  return label_by_rays(graph, seeds, totals, spread_from(seeds));
}

Store<std::uint32_t> label_by_rays(const Graph& graph, const NumberedSources& seeds,
                                   const Store<double>& totals, Store<std::uint32_t> labels) {
  const Step& diagonal = graph.steps.toward(static_cast<int>(Heading::se));
  for (std::size_t at = 0; at < seeds.list.size(); ++at) {
    const auto [cell, by_ray] = seeds.list[at];
    const double total = totals.at({cell});
    const double doubt = graph.cost(cell) * graph.step_length(cell, diagonal) / 4;
    if (total < infinity && by_ray <= total + doubt) labels.set({cell}, seeds.label(at));
  }
  return labels;
}

std::pair<double, std::uint32_t> best_heading(const Graph& graph, const double* totals,
                                              const std::uint32_t* labels, std::size_t cell) {
  return graph.steps.least_at_end(unreached_label, [&](int plane) {
    const std::size_t state = plane * cell_count(graph.grid) + cell;
    return std::pair(totals[state], labels[state]);
  });
}

Store<std::uint32_t> label_cells(const Graph& graph, const NumberedSources& sources,
                                 const Store<double>& totals, Store<std::uint32_t> labels,
                                 Run& run) {
  Store<std::uint32_t> separate;
  if (graph.steps.planes() > 1) {
    separate = Store<std::uint32_t>::for_cells(graph.grid);
    fill_by_bands(graph, separate, run, [&](const StoreWindow<std::uint32_t>& band) {
      const StoreWindow<double> of_totals = totals.read(band.box);
      const StoreWindow<std::uint32_t> of_labels = labels.read(band.box);
      band.box.for_each_cell([&](Cell cell) {
        const auto at = [&](int plane) {
          return std::pair(of_totals[{cell, plane}], of_labels[{cell, plane}]);
        };
        band[{cell}] = graph.steps.least_at_end(unreached_label, at).second;
      });
    });
  }
  Store<std::uint32_t>& nearest = graph.steps.planes() > 1 ? separate : labels;
  for (std::size_t at = sources.list.size(); at-- > 0;) {
    const Cell cell = sources.list[at].cell;
    if (!graph.is_open(cell)) continue;
    const double start = graph.start_total(cell, sources.list[at].total);
    const auto total_at = [&](int plane) { return totals.at({cell, plane}); };
    if (start < infinity && start == graph.steps.least_at_end(infinity, total_at))
      nearest.set({cell}, sources.label(at));
  }
  return std::move(nearest);
}

}  // namespace lowroad

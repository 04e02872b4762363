#include "analysis/blocks/labels.hpp"

#include <vector>

#include "search/blocks/block_work.hpp"

namespace lowroad {

Pages<std::uint32_t> label_block(const Graph& graph, const BlockShape& shape,
                                 const NumberedSources& sources, const double* totals,
                                 std::span<double> halo, Run& run) {
  std::vector<Claim> claims;
  auto next = halo.begin();
  shape.for_each_halo_state(graph.steps.planes(), [&](State state) {
    if (const double label = *next++; label < infinity)
      claims.push_back({static_cast<std::uint32_t>(label), graph.index(state)});
  });
  Pages<std::uint32_t> labels = flood_labels(graph, sources, claims, totals, run);
  next = halo.begin();
  shape.for_each_halo_state(graph.steps.planes(), [&](State state) {
    const std::uint32_t label = labels[graph.index(state)];
    *next++ = label == 0 ? infinity : label;
  });
  return labels;
}

Store<std::uint32_t> label_in_blocks(const Graph& graph, const NumberedSources& sources,
                                     const Store<double>& totals, Run& run) {
  auto labels = Store<std::uint32_t>::for_states(graph);
  const BlockPlan plan(graph, run);
  Schedule schedule(plan.cutting, graph.steps, plan.scratch_for_seams);
  const auto owned = sources_by_block(plan.cutting, sources.list);
  for (std::size_t block = 0; block < owned.size(); ++block) {
    if (!owned[block].empty()) schedule.wake(block, 0);
  }
  const auto load = [&](const HeldBlock& block, bool) { block.read_totals(totals); };
  const auto visit = [&](const HeldBlock& block, std::span<double> halo, bool, Run& alone) {
    const std::vector<Source> own = sources_in(block.shape, sources.list, owned[block.number]);
    std::vector<std::size_t> places = owned[block.number];
    for (std::size_t& place : places) place = sources.label(place) - 1;
    const Pages<std::uint32_t> found =
        label_block(block.graph, block.shape, {own, places}, block.totals.data(), halo, alone);
    labels.write(block.shape.own_on_grid(), block.window_on(found.span()));
    return Box{};
  };
  work_through(graph, plan, schedule, {load, visit}, run);
  return labels;
}

}  // namespace lowroad

#include "analysis/blocks/labels.hpp"

#include <vector>

#include "search/blocks/block_work.hpp"

namespace lowroad {

Pages<std::uint32_t> label_block(const Graph& graph, const BlockShape& shape,
                                 const NumberedSources& sources, const double* totals,
                                 std::span<double> rim, Run& run) {
  std::vector<Claim> claims;
  auto next = rim.begin();
  shape.for_each_rim_state(graph.steps.planes(), [&](State state) {
    if (const double label = *next++; label < infinity)
      claims.push_back({static_cast<std::uint32_t>(label), graph.index(state)});
  });
  Pages<std::uint32_t> labels = flood_labels(graph, sources, claims, totals, run);
  next = rim.begin();
  shape.for_each_rim_state(graph.steps.planes(), [&](State state) {
    const std::uint32_t label = labels[graph.index(state)];
    *next++ = label == 0 ? infinity : label;
  });
  return labels;
}

Pages<std::uint32_t> label_in_blocks(const Graph& graph, std::span<const Source> sources,
                                     const double* totals, Run& run) {
  Pages<std::uint32_t> labels(graph.state_count());
  const BlockPlan plan(graph, run);
  Schedule schedule(plan.cutting, graph.steps);
  const auto owned = sources_by_block(plan.cutting, sources);
  for (std::size_t block = 0; block < owned.size(); ++block) {
    if (!owned[block].empty()) schedule.wake(block, 0);
  }
  const auto load = [&](const HeldBlock& block, bool /*is_first*/) {
    for (int plane = 0; plane < graph.steps.planes(); ++plane) {
      copy_box({totals + graph.index({{}, plane}), graph.grid.rows(), graph.grid.cols()},
               block.shape.window, &block.totals[block.graph.index({{}, plane})]);
    }
  };
  const auto visit = [&](const HeldBlock& block, std::span<double> rim, bool, Run& alone) {
    const std::vector<Source> own = sources_in(block.shape, sources, owned[block.number]);
    const Pages<std::uint32_t> found = label_block(
        block.graph, block.shape, {own, owned[block.number]}, block.totals.data(), rim, alone);
    for_each_row_of(graph, block, block.shape.own, [&](auto on_grid, auto here, auto count) {
      copy_large(&labels[on_grid], &found[here], count * sizeof(std::uint32_t));
    });
    return Box{};
  };
  work_through(graph, plan, schedule, {load, visit}, run);
  return labels;
}

}  // namespace lowroad

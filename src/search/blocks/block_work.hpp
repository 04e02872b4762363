#pragma once

// Working through a schedule on this machine's threads.

#include <functional>
#include <span>
#include <vector>

#include "graph/part.hpp"
#include "platform/backing.hpp"
#include "search/blocks/schedule.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// Whether the grid is on the disk, or a test asks for blocks.
bool works_in_blocks(const Run& run);

/// As many threads and as large blocks as there is memory for.
struct BlockPlan {
  BlockPlan(const Graph& graph, const Run& run);

  int threads;
  Cutting cutting;
  /// How many blocks may stay in memory between their visits.
  std::size_t held;
};

/// A block that is in memory.
struct HeldBlock {
  std::size_t number;
  BlockShape shape;
  /// That of the window.
  Graph graph;
  /// The window's.
  std::span<double> totals;
};

struct BlockWork {
  /// Fills in the totals of a block that has just been brought into memory.
  std::function<void(const HeldBlock&, bool is_first)> load;
  /// Improves its rim, and returns a box that holds all that must be saved.
  std::function<Box(const HeldBlock&, std::span<double> rim, bool is_first, Run&)> visit;
  /// Is the last to see the totals, as the block leaves memory.
  std::function<void(const HeldBlock&, const Box&)> save = {};
  /// Follows each visit, on one thread at a time, and returns the highest key that still matters.
  std::function<double(const HeldBlock&)> then = {};
  Schedule::Matters matters = {};
};

void work_through(const Graph& graph, const BlockPlan& plan, Schedule& schedule,
                  const BlockWork& work, Run& run);

/// Calls `visit(on_grid, in_window, count)` with the indexes of each row of a box of the window.
template <typename Visit>
void for_each_row_of(const Graph& whole, const HeldBlock& block, const Box& box, Visit&& visit) {
  for_each_state(whole, {box.first, {box.last.row, box.first.col}}, [&](State first) {
    visit(whole.index({block.shape.window.first + first.cell, first.plane}),
          block.graph.index(first), static_cast<std::size_t>(box.cols()));
  });
}

/// The places in `sources` of those that each block owns.
std::vector<std::vector<std::size_t>> sources_by_block(const Cutting& cutting,
                                                       std::span<const Source> sources);

/// Those at some of the `places`, counted from the corner of a window.
std::vector<Source> sources_in(const BlockShape& shape, std::span<const Source> sources,
                               std::span<const std::size_t> places);

}  // namespace lowroad

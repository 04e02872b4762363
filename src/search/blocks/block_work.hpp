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
};

/// One block on one thread.
struct BlockVisit {
  std::size_t block;
  BlockShape shape;
  bool is_first;
  /// That of the window.
  const Graph& graph;
  /// Room for the window's totals.
  std::span<double> totals;
  std::span<double> rim;
  Run& run;
};

struct BlockWork {
  std::function<void(const BlockVisit&)> visit;
  /// Follows each visit, on one thread at a time, and returns the highest key that still matters.
  std::function<double(const BlockVisit&)> then = {};
  Schedule::Matters matters = {};
};

void work_through(const Graph& graph, const BlockPlan& plan, Schedule& schedule,
                  const BlockWork& work, Run& run);

/// Calls `visit(on_grid, in_window, count)` with the indexes of each row of a box of the window.
template <typename Visit>
void for_each_row_of(const Graph& whole, const BlockVisit& block, const Box& box, Visit&& visit) {
  if (box.cols() <= 0) return;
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

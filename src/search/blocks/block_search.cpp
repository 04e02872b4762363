#include "search/blocks/block_search.hpp"

#include <algorithm>
#include <bit>

#include "search/blocks/solve_block.hpp"

namespace lowroad {
namespace {

/// Between plain totals and those of a `TotalsView`.
void flip_totals(std::span<double> totals, std::uint64_t flip) {
  if (flip == 0) return;
  for (double& total : totals)
    total = std::bit_cast<double>(std::bit_cast<std::uint64_t>(total) ^ flip);
}

void offer_to_goals(Goals& goals, const HeldBlock& block) {
  const auto list = goals.list();
  for_each_within(list, block.shape.own_on_grid(), [&](const Source& goal) {
    const Cell here = goal.cell - block.shape.window.first;
    double least = infinity;
    for_each_state(block.graph, {here, here}, [&](State state) {
      least = std::min(least, block.totals[block.graph.index(state)]);
    });
    goals.offer(goal.cell, least);
  });
}

}  // namespace

template <typename Visit>
void BlockSearch::along_rows(const std::vector<bool>& marks, bool marked,
                             const Visit& visit) const {
  std::vector<double> room;
  for (std::size_t block = 0; block < marks.size(); ++block) {
    if (marks[block] != marked) continue;
    const Box own = plan_.cutting.shape(block).own_on_grid();
    room.resize(static_cast<std::size_t>(own.cols()));
    for_each_state(graph_, {own.first, {own.last.row, own.first.col}},
                   [&](State first) { visit(first, std::span(room)); });
  }
}

std::vector<bool> BlockSearch::search(Task& task, TotalsView<Width::wide> stored, Run& run) const {
  Schedule schedule(plan_.cutting, graph_.steps);
  const auto owned = sources_by_block(plan_.cutting, task.seeds);
  for (const Source& seed : task.seeds) {
    if (seed.total <= task.limit) schedule.wake(plan_.cutting.owner(seed.cell), seed.total);
  }
  BlockWork work;
  work.load = [&](const HeldBlock& block, bool is_first) {
    if (is_first) return std::fill(block.totals.begin(), block.totals.end(), infinity);
    for_each_row_of(graph_, block, block.shape.own, [&](auto on_grid, auto here, auto count) {
      copy_large(&block.totals[here], stored.values + on_grid, count * sizeof(double));
      flip_totals(block.totals.subspan(here, count), stored.flip);
    });
  };
  work.visit = [&](const HeldBlock& block, std::span<double> rim, bool is_first, Run& alone) {
    const std::vector<Source> seeds = sources_in(block.shape, task.seeds, owned[block.number]);
    const Box changed =
        solve_block({block.graph, block.shape, seeds, task.limit}, block.totals, rim, alone);
    return is_first ? block.shape.own : changed;
  };
  work.save = [&](const HeldBlock& block, const Box& box) {
    for_each_row_of(graph_, block, box, [&](auto on_grid, auto here, auto count) {
      flip_totals(block.totals.subspan(here, count), stored.flip);
      copy_large(stored.values + on_grid, &block.totals[here], count * sizeof(double));
    });
  };
  work.then = [&](const HeldBlock& block) {
    offer_to_goals(task.goals, block);
    return task.goals.enough();
  };
  if (task.still_to_pay != nullptr) {
    work.matters = [&](Cell cell, double total) {
      return total + (*task.still_to_pay)({cell, cell}) <= task.limit;
    };
  }
  work_through(graph_, plan_, schedule, work, run);
  std::vector<bool> visited(plan_.cutting.count());
  for (std::size_t block = 0; block < visited.size(); ++block)
    visited[block] = schedule.was_visited(block);
  return visited;
}

void BlockSearch::fill_field(Task& task, std::span<double> field, Run& run) {
  along_rows(search(task, {field.data(), 0}, run), false, [&](State first, std::span<double> row) {
    std::ranges::fill(row, infinity);
    copy_large(&field[graph_.index(first)], row.data(), row.size_bytes());
  });
}

void BlockSearch::reach_goals(Task& task, Run& run) {
  if (!totals_) totals_.emplace(graph_, Width::wide, false);
  const auto stored = totals().view<Width::wide>();
  along_rows(written_, true, [&](State first, std::span<const double> zeros) {
    copy_large(stored.values + graph_.index(first), zeros.data(), zeros.size_bytes());
  });
  written_ = search(task, stored, run);
}

void BlockSearch::for_each_row(const RowVisitor& visit) {
  const auto stored = totals().view<Width::wide>();
  along_rows(written_, true, [&](State first, std::span<double> row) {
    copy_large(row.data(), stored.values + graph_.index(first), row.size_bytes());
    flip_totals(row, stored.flip);
    visit(first, row);
  });
}

}  // namespace lowroad

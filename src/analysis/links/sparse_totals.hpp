#pragma once

#include <algorithm>
#include <vector>

#include "graph/graph.hpp"
#include "platform/pages.hpp"

namespace lowroad {

/// The totals of a part of a grid, in square patches that are used again from one search to the
/// next, so that they stay in the cache.
class SparseTotals {
 public:
  explicit SparseTotals(const Graph& graph)
      : rows_(graph.grid.rows()),
        cols_(graph.grid.cols()),
        across_(patches_along(graph.grid.cols())),
        down_(patches_along(graph.grid.rows())),
        slots_(across_ * down_ * graph.steps.planes()) {
    clear();
  }

  void clear() {
    for (const std::size_t patch : used_) slots_[patch] = 0;
    used_.clear();
    totals_.assign(side * side, infinity);  // Slot 0 stands for every patch that is not there.
  }

  [[nodiscard]] double at(State state) const { return totals_[offset_of(state)]; }

  /// Calls `visit(done, totals)` for the pieces of a row of `count` states, which lie in turn.
  template <typename Visit>
  void read_row(State first, std::size_t count, const Visit& visit) const {
    for_each_piece(first, count, [&](State state, std::size_t done, std::size_t size) {
      visit(done, std::span(&totals_[offset_of(state)], size));
    });
  }

  void write_row(State first, std::span<const double> row) {
    for_each_piece(first, row.size(), [&](State state, std::size_t done, std::size_t size) {
      if (std::size_t& slot = slots_[patch_of(state)]; slot == 0) {
        used_.push_back(patch_of(state));
        slot = totals_.size();
        totals_.resize(slot + side * side, infinity);
      }
      std::copy_n(&row[done], size, &totals_[offset_of(state)]);
    });
  }

  /// Calls `visit(first, totals)` for each row of each patch, in the order of the grid's own cells,
  /// since reading a grid down a patch misses the cache at every row.
  template <typename Visit>
  void for_each_row(const Visit& visit) {
    std::sort(used_.begin(), used_.end());
    for (auto band = used_.begin(), end = band; band != used_.end(); band = end) {
      end = std::lower_bound(band, used_.end(), (*band / across_ + 1) * across_);
      const std::size_t top = *band / across_ % down_ * side;
      for (std::size_t row = top; row < std::min(top + side, rows_); ++row) {
        for (const std::size_t patch : std::span(&*band, end - band)) {
          const std::size_t col = patch % across_ * side;
          visit(
              Cell{static_cast<std::int32_t>(row), static_cast<std::int32_t>(col)},
              std::span(&totals_[slots_[patch] + (row - top) * side], std::min(side, cols_ - col)));
        }
      }
    }
  }

 private:
  static constexpr std::size_t side = 32;

  static std::size_t patches_along(std::int32_t cells) { return (cells + side - 1) / side; }

  template <typename Visit>
  static void for_each_piece(State state, std::size_t count, const Visit& visit) {
    for (std::size_t done = 0, size = 0; done < count; done += size) {
      size = std::min(count - done, side - state.cell.col % side);
      visit(state, done, size);
      state.cell.col += static_cast<std::int32_t>(size);
    }
  }

  [[nodiscard]] std::size_t patch_of(State state) const {
    return (state.plane * down_ + state.cell.row / side) * across_ + state.cell.col / side;
  }
  [[nodiscard]] std::size_t offset_of(State state) const {
    return slots_[patch_of(state)] + state.cell.row % side * side + state.cell.col % side;
  }

  std::size_t rows_, cols_, across_, down_;
  Pages<std::size_t> slots_;
  std::vector<std::size_t> used_;
  LargeVector<double> totals_;
};

}  // namespace lowroad

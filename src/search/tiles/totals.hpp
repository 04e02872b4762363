#pragma once

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "search/tiles/batch.hpp"

namespace lowroad {

/// The totals of a finished tile search, which kept only the edges. The tiles that a traceback
/// passes are solved again, a batch at a time, and the latest are kept.
class TileTotals {
 public:
  TileTotals(const Graph& graph, const Task& task, TileMap& map, TileBatch& batch);

  double at(State state) {
    if (!current_cells_.contains(state.cell)) select(state.cell);
    if (current_ == nullptr) return infinity;
    const Cell at = state.cell - current_cells_.first;
    return current_[state.plane * tile_cells + at.row * tile_side + at.col];
  }

  /// The effort since this was last asked.
  double take_effort() { return std::exchange(effort_, 0); }

 private:
  struct Kept {
    Tile tile;
    std::unique_ptr<double[]> totals;
  };

  [[gnu::noinline]] void select(Cell cell);
  void solve_around(Tile tile);
  void add_to_batch(Tile tile);

  const Graph& graph_;
  const Task& task_;
  TileMap& map_;
  TileBatch& batch_;
  std::vector<Kept> kept_;
  std::size_t capacity_;
  std::deque<std::size_t> oldest_first_;
  double effort_ = 0;
  Box current_cells_;
  const double* current_ = nullptr;
};

}  // namespace lowroad

#pragma once

#include <span>
#include <utility>
#include <vector>

#include "graph/box.hpp"
#include "graph/graph.hpp"

namespace lowroad {

/// Where a search may stop, and the best total seen at each such cell. A field has none.
class Goals {
 public:
  enum class Wanted : bool { cheapest, every };

  Goals() = default;
  /// Leaves out the cells on walls. All are on the grid.
  Goals(const Graph& graph, std::span<const Cell> cells, Wanted wanted);

  /// The cheapest cell of each group is wanted.
  Goals(const Graph& graph, std::span<const std::span<const Cell>> groups);

  /// In reading order, without repeats.
  [[nodiscard]] std::span<const Source> list() const { return list_; }
  [[nodiscard]] const Box& box() const { return box_; }

  /// Totals above this no longer matter.
  [[nodiscard]] double enough() const { return enough_; }

  /// Records a total for `cell`, if it is a goal.
  void offer(Cell cell, double total) {
    if (box_.contains(cell)) record(cell, total);
  }

  /// Infinite if `cell` is not a goal or was not reached.
  [[nodiscard]] double total_at(Cell cell) const;
  /// The first goal with the lowest total. There must be a goal.
  [[nodiscard]] Source cheapest() const;

  /// The same among some cells. Its total is infinite if none was reached.
  [[nodiscard]] Source cheapest_of(std::span<const Cell> cells) const;

  /// Forgets the totals, for a new search.
  void reset();

 private:
  [[gnu::noinline]] void record(Cell cell, double total);

  void record_in_groups(Source goal);

  std::vector<Source> list_;
  std::vector<std::pair<Cell, std::size_t>> members_;  // Sorted; empty without groups.
  std::vector<double> best_of_groups_;
  std::size_t open_groups_ = 0;
  Box box_;
  Wanted wanted_ = Wanted::cheapest;
  std::size_t unreached_ = 0;
  double enough_ = infinity;
};

/// Puts `ends` in reading order and keeps the lowest total at each cell.
void sort_ends(std::vector<Source>& ends);

}  // namespace lowroad

#pragma once

#include <span>

#include "core/ground.hpp"
#include "core/pages.hpp"
#include "kernels/widest_gap.hpp"
#include "lowroad/route.hpp"
#include "search/run.hpp"

namespace lowroad {

/// The totals from a few far-flung cells to all the others. By the triangle inequality, two cells
/// are at least as far apart as the difference of their totals from any landmark, a bound that
/// knows about walls and dear ground. They cover one connected region of the grid and ignore turns.
class Landmarks {
 public:
  /// Whether they can be made: moves must work both ways, and the table must be of a modest size.
  static bool suit(const Ground& ground);
  /// Roughly how many nanoseconds that takes.
  static double effort_for(const Ground& ground);

  /// Covers the region of `anchor`, which is open.
  Landmarks(const Ground& ground, Cell anchor, Run& run);

  [[nodiscard]] bool covers(Cell cell) const { return *row_of(cell) != outside; }

  /// Whether the tiles lost to the queue on most of their fields.
  [[nodiscard]] bool found_mazes() const { return 2 * fields_on_tiles_ < count_; }

  /// Whether every start is inside the region and every goal outside it, or the other way about.
  [[nodiscard]] bool separates(std::span<const Source> starts, std::span<const Source> goals) const;

  /// Starts to fetch what `between` will read.
  void expect(Cell from) const { __builtin_prefetch(row_of(from)); }

  /// A lower bound on the arcs from a cell to a covered one, given what each costs.
  [[nodiscard]] double between(Cell from, double from_cost, Cell to, double to_cost) const {
    return widest_gap_(row_of(from), row_of(to), count_) + (to_cost - from_cost) * own_share_ -
           slack_;
  }

 private:
  /// So far from every total that no search is drawn there.
  static constexpr float outside = 1e37F;

  [[nodiscard]] const float* row_of(Cell cell) const {
    return &table_[index_of(grid_, cell) * count_];
  }
  Pages<double> totals_from(const Ground& ground, Cell cell, Run& run);
  Cell add_landmark(const Ground& ground, std::size_t landmark, const Pages<double>& totals,
                    Pages<float>& nearest);

  GridView grid_;
  std::size_t count_;
  WidestGap widest_gap_;
  /// Where a step pays for the cell it enters, a route and its reverse differ by their ends. The
  /// table counts half of each end, which makes them equal.
  double own_share_;
  /// Covers the rounding of the table's entries.
  double slack_ = 0;
  Pages<float> table_;
  std::size_t fields_on_tiles_ = 0;
};

}  // namespace lowroad

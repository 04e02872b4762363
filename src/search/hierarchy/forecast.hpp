#pragma once

// Whether a hierarchy would repay its making.
//
// It may give another of two equally cheap routes than a search does, so this choice shows in the
// results. It therefore rests on the map, the queries and their totals alone, and not on the effort
// that searches report, which depends on the kernel and the threads.

#include "search/common/heuristic.hpp"

namespace lowroad {

/// Roughly the effort of a search between two cells, given its total. It errs low.
class SearchEffort {
 public:
  explicit SearchEffort(const Graph& graph);

  [[nodiscard]] double between(Cell start, Cell goal, double total) const;
  /// Of one that covers so many cells, or all that are open.
  [[nodiscard]] double over(double cells) const { return per_cell_ * std::min(cells, open_); }
  [[nodiscard]] double open_cells() const { return open_; }

 private:
  Heuristic distance_;
  double open_, per_cell_;
  /// The share of the square on the distance that A* covers where the heuristic is exact.
  double tied_share_;
};

/// What a hierarchy of a map is likely to take. It reads a few rows and columns.
class Forecast {
 public:
  explicit Forecast(const Graph& graph);

  /// No forecast for this map asks for less gain. It reads nothing.
  static double least_gain_to_pay(const Graph& graph);

  /// The effort that it must save.
  [[nodiscard]] double gain_to_pay() const { return gain_to_pay_; }
  [[nodiscard]] double effort_per_query() const { return effort_per_query_; }
  /// Of a total from two labels.
  [[nodiscard]] double effort_per_pair() const { return effort_per_pair_; }
  /// Making it takes at least this.
  [[nodiscard]] double least_bytes() const { return least_bytes_; }

 private:
  double gain_to_pay_, effort_per_query_, effort_per_pair_, least_bytes_;
};

}  // namespace lowroad

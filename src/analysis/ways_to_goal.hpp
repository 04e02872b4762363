#pragma once

// Real totals from many starts to one goal.
//
// A search back from the goal adds each route up in the wrong order, so it rounds differently. But
// it shows which steps can lie on a cheapest route, and a start's total is the least sum along
// those.

#include <cstdint>
#include <optional>
#include <vector>

#include "platform/pages.hpp"
#include "search/common/quad_heap.hpp"
#include "search/common/run.hpp"

namespace lowroad {

class WaysToGoal {
 public:
  /// Whether turns are free and no total can be too large.
  static bool suit(const Graph& graph);

  /// Searches the whole grid. `backward` is `graph` from the end, and `goal` is open.
  WaysToGoal(const Graph& graph, const Graph& backward, Cell goal, Run& run);

  /// What a search from `start` would give with no limit. Nothing if too many routes tie.
  std::optional<double> total_from(Cell start);

 private:
  // The steps out of a cell that may lie on a cheapest route, once it has been asked for them.
  struct Onward {
    double first_cost;
    double best;  // Its lowest total so far in the query of this number.
    std::uint32_t query;
    std::uint16_t directions;
  };
  struct Arrival {
    double total;
    Cell cell;

    bool operator<(const Arrival& other) const { return total < other.total; }
  };

  Onward& onward_from(Cell cell);
  [[nodiscard]] Cell after(Cell cell, int direction) const {
    return graph_.steps.after({cell, 0}, direction).cell;
  }
  [[nodiscard]] double to_pay(Cell cell) const { return to_pay_[index_of(graph_.grid, cell)]; }

  const Graph &graph_, &backward_;
  Cell goal_;
  Pages<double> to_pay_;
  double slack_ = 0;
  Pages<Onward> onward_;
  QuadHeap<Arrival> front_;
  std::uint32_t query_ = 0;
};

}  // namespace lowroad

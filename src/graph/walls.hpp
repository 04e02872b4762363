#pragma once

#include <span>
#include <vector>

#include "graph/numbers.hpp"
#include "graph/stored.hpp"
#include "lowroad/rules.hpp"

namespace lowroad {

/// The value as a `float` grid would store it.
double rounded_to_float(double value);

/// Which stored values are walls: infinity, NaN and the declared ranges.
class Walls {
 public:
  Walls(CostType type, std::span<const ValueRange> declared);

  /// Sorted and disjoint, with ends that the stored type can hold exactly where it is narrower than
  /// a double.
  [[nodiscard]] std::span<const ValueRange> ranges() const { return ranges_; }

  /// The cost of a cell that stores `value`; infinite for a wall.
  [[nodiscard]] double cost_of(double value) const {
    for (const ValueRange& range : ranges_) {
      if (value >= range.low && value <= range.high) return infinity;
    }
    return value < infinity ? value : infinity;
  }

 private:
  std::vector<ValueRange> ranges_;
};

}  // namespace lowroad

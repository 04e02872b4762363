#pragma once

#include <map>
#include <optional>
#include <span>

namespace lowroad {

/// The costs of the values from `low` to `high`, both included.
struct CostRange {
  double low = 0;
  double high = 0;
  /// The costs at the two ends, and in proportion between them.
  double low_cost = 0;
  double high_cost = 0;
  /// Whether each value costs itself instead.
  bool keeps_values = false;
};

/// Finds a value's cost among ranges that may overlap, where the last counts.
class CostRanges {
 public:
  /// With `as_floats`, the bounds are rounded as the values in a grid of float32 were.
  explicit CostRanges(std::span<const CostRange> ranges, bool as_floats = false);

  /// A value within `hair` of a bound lies on it.
  [[nodiscard]] std::optional<double> cost_of(double value, double hair = 0) const;

 private:
  struct Piece {
    std::optional<CostRange> at_bound;
    std::optional<CostRange> above;  ///< Up to the next bound.
  };
  using Pieces = std::map<double, Piece>;

  Pieces::iterator split_at(double bound);

  Pieces pieces_;
};

}  // namespace lowroad

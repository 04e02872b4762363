#include "io/common/cost_ranges.hpp"

#include <algorithm>
#include <cmath>

#include "graph/walls.hpp"

namespace lowroad {
namespace {

std::optional<double> cost_within(const std::optional<CostRange>& range, double value) {
  if (!range) return std::nullopt;
  if (range->keeps_values) return value;
  if (range->low_cost == range->high_cost || value <= range->low) return range->low_cost;
  if (value >= range->high) return range->high_cost;
  // Dividing last keeps a whole cost whole.
  const double rise =
      (value - range->low) * (range->high_cost - range->low_cost) / (range->high - range->low);
  return std::max(0.0, range->low_cost + rise);
}

}  // namespace

CostRanges::CostRanges(std::span<const CostRange> ranges, bool as_floats)
    : pieces_{{-infinity, {}}} {
  for (CostRange range : ranges) {
    if (as_floats) {
      range.low = rounded_to_float(range.low);
      range.high = rounded_to_float(range.high);
    }
    const auto first = split_at(range.low);
    const auto last = split_at(range.high);
    last->second.at_bound = range;
    if (first == last) continue;
    pieces_.erase(std::next(first), last);
    first->second = {range, range};
  }
}

CostRanges::Pieces::iterator CostRanges::split_at(double bound) {
  const std::optional<CostRange> around = std::prev(pieces_.upper_bound(bound))->second.above;
  return pieces_.emplace(bound, Piece{around, around}).first;
}

std::optional<double> CostRanges::cost_of(double value, double hair) const {
  const auto& [bound, piece] = *std::prev(pieces_.upper_bound(value + hair));
  return bound >= value - hair ? cost_within(piece.at_bound, bound)
                               : cost_within(piece.above, value);
}

}  // namespace lowroad

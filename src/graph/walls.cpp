#include "graph/walls.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lowroad {
namespace {

template <typename Stored>
ValueRange fitted(ValueRange range) {
  using Limits = std::numeric_limits<Stored>;
  if constexpr (std::is_same_v<Stored, float>) {
    return {rounded_to_float(range.low), rounded_to_float(range.high)};
  } else if constexpr (std::is_integral_v<Stored>) {
    return {std::max(std::ceil(range.low), static_cast<double>(Limits::min())),
            std::min(std::floor(range.high), static_cast<double>(Limits::max()))};
  } else {
    return range;
  }
}

}  // namespace

double rounded_to_float(double value) {
  // Half a step past the largest float still rounds to it, as in the usual nodata -3.4028235e38.
  constexpr double largest = std::numeric_limits<float>::max();
  if (std::abs(value) >= largest + 0x1p103) return value < 0 ? -infinity : infinity;
  return static_cast<float>(std::clamp(value, -largest, largest));
}

Walls::Walls(CostType type, std::span<const ValueRange> declared) {
  std::vector<ValueRange> sorted;
  for (const ValueRange& range : declared) {
    const ValueRange fit = with_stored_type(
        type, [&]<typename Stored>(std::type_identity<Stored>) { return fitted<Stored>(range); });
    if (fit.low <= fit.high) sorted.push_back(fit);
  }
  std::sort(sorted.begin(), sorted.end(), [](ValueRange a, ValueRange b) { return a.low < b.low; });
  for (const ValueRange& range : sorted) {
    if (!ranges_.empty() && range.low <= ranges_.back().high) {
      ranges_.back().high = std::max(ranges_.back().high, range.high);
    } else {
      ranges_.push_back(range);
    }
  }
}

}  // namespace lowroad

#pragma once

// Lines of a cost table that give one cost to many values.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "io/common/cost_ranges.hpp"

namespace lowroad {

struct CostRule {
  /// From the weakest up. Among equals the last counts, as in GRASS, except that plain ranges may
  /// only touch, and the lower one has the value that they share.
  enum class Rank : std::uint8_t { all_others, open_above, open_below, plain, grass };

  Rank rank;
  std::vector<CostRange> ranges;
};

/// A number, or infinity for a word such as `wall`.
std::optional<double> to_cost(std::string_view text);

/// A rule of `r.reclass` (`1 3 5 thru 9 = 2`), of `r.recode` (`1:9:2`) or of ArcGIS (`1 9 : 2`).
std::optional<CostRule> to_cost_rule(std::string_view line);

/// The bounds of `1..9`, `..9` or `1-9`, with no costs.
std::optional<CostRange> to_range(std::string_view text);

}  // namespace lowroad

#include "tracks/lane_table.hpp"

#include <algorithm>

#include "graph/walls.hpp"

namespace lowroad {
namespace {

void jump_between(std::span<double> totals, std::span<const double> costs, const LaneRules& rules) {
  const auto offer = [&](std::size_t lane, double from) {
    if (costs[lane] < infinity) totals[lane] = std::min(totals[lane], from + rules.switch_cost);
  };
  if (rules.adjacent) {
    for (std::size_t lane = 1; lane < totals.size(); ++lane) offer(lane, totals[lane - 1]);
    for (std::size_t lane = totals.size() - 1; lane > 0; --lane) offer(lane - 1, totals[lane]);
  } else {
    const double best = std::ranges::min(totals);
    for (std::size_t lane = 0; lane < totals.size(); ++lane) offer(lane, best);
  }
}

/// `cost_at(lane, point)` counts both from 0.
template <typename CostAt>
std::vector<double> filled_table(std::size_t points, const LaneRules& rules,
                                 const CostAt& cost_at) {
  const std::int32_t lanes = rules.lanes.value_or(0);
  const std::int32_t start = rules.start.value_or((lanes + 1) / 2);
  std::vector<double> totals(lanes, start == LaneRules::any_lane ? 0 : infinity);
  if (start != LaneRules::any_lane) totals[start - 1] = 0;
  std::vector<double> costs(lanes);
  std::vector<double> table(totals.size() * points);
  for (std::size_t point = 0; point < points; ++point) {
    for (std::int32_t lane = 0; lane < lanes; ++lane) {
      costs[lane] = cost_at(lane, point);
      if (point > 0 || costs[lane] == infinity) totals[lane] += costs[lane];
    }
    jump_between(totals, costs, rules);
    for (std::int32_t lane = 0; lane < lanes; ++lane) table[lane * points + point] = totals[lane];
  }
  return table;
}

}  // namespace

std::vector<double> lane_table(std::span<const std::int32_t> manholes, const LaneRules& rules) {
  // Jumps are counted and then priced, as in `Track`, so that the two round alike.
  LaneRules counting = rules;
  counting.switch_cost = 1;
  std::vector<double> table =
      filled_table(manholes.size(), counting, [&](std::int32_t lane, std::size_t point) {
        return manholes[point] == lane + 1 ? infinity : 0;
      });
  for (double& total : table) {
    if (total < infinity) total *= rules.switch_cost;
  }
  return table;
}

std::vector<double> lane_table(const GridView& costs, const LaneRules& rules) {
  const Walls walls(costs.type(), rules.walls);
  return filled_table(costs.cols(), rules, [&](std::int32_t lane, std::size_t point) {
    return walls.cost_of(costs.at({lane, static_cast<std::int32_t>(point)}));
  });
}

}  // namespace lowroad

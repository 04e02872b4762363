#pragma once

// Dijkstra over (point, lane), with every jump as an edge of its own.

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <limits>
#include <optional>
#include <queue>
#include <tuple>
#include <vector>

#include "lowroad/lanes.hpp"

namespace lowroad::testing {

inline constexpr double wall = std::numeric_limits<double>::infinity();

/// Costs by lane, counted from 0, and then by point.
using LaneCosts = std::vector<std::vector<double>>;

inline bool may_start_in(int lane, int lanes, const LaneRules& rules) {
  return rules.start == LaneRules::any_lane || lane + 1 == rules.start.value_or((lanes + 1) / 2);
}

/// The total, or the first point that cannot be reached.
inline LaneRoute brute_force(const LaneCosts& costs, const LaneRules& rules) {
  const int lanes = static_cast<int>(costs.size());
  const int points = static_cast<int>(costs[0].size());
  using Entry = std::tuple<double, int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  LaneCosts totals(lanes, std::vector<double>(points, wall));
  const auto offer = [&](double total, int lane, int point) {
    if (costs[lane][point] == wall || total >= totals[lane][point]) return;
    totals[lane][point] = total;
    open.emplace(total, lane, point);
  };
  for (int lane = 0; lane < lanes; ++lane) {
    if (may_start_in(lane, lanes, rules)) offer(0, lane, 0);
  }
  int furthest = -1;
  while (!open.empty()) {
    const auto [total, lane, point] = open.top();
    open.pop();
    if (point + 1 == points) return {.total = total};
    furthest = std::max(furthest, point);
    offer(total + costs[lane][point + 1], lane, point + 1);
    for (int to = 0; to < lanes; ++to) {
      if (!rules.adjacent || std::abs(to - lane) == 1) offer(total + rules.switch_cost, to, point);
    }
  }
  return {.blocked_at = furthest + 1};
}

/// What following `route` costs; nothing if it breaks a rule.
inline std::optional<double> follow(const LaneRoute& route, const LaneCosts& costs,
                                    const LaneRules& rules) {
  int lane = route.start - 1;
  if (!may_start_in(lane, static_cast<int>(costs.size()), rules)) return std::nullopt;
  double total = 0;
  auto jump = route.jumps.begin();
  for (int point = 0; point < std::ssize(costs[0]); ++point) {
    if (costs.at(lane)[point] == wall) return std::nullopt;
    if (point > 0) total += costs[lane][point];
    for (; jump != route.jumps.end() && jump->point == point; ++jump) {
      const int distance = std::abs(jump->to - jump->from);
      if (jump->from != lane + 1 || distance == 0 || (rules.adjacent && distance > 1)) return {};
      lane = jump->to - 1;
      if (costs.at(lane)[point] == wall) return std::nullopt;
      total += rules.switch_cost;
    }
  }
  return jump == route.jumps.end() ? std::optional(total) : std::nullopt;
}

}  // namespace lowroad::testing

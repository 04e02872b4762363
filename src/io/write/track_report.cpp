// The JSON here is streamed and holds only numbers and fixed words, so it is formatted directly.

#include "io/write/track_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "graph/words.hpp"
#include "io/write/number_text.hpp"

namespace lowroad {
namespace {

std::string json_head(const LaneRules& rules) {
  const std::int32_t lanes = rules.lanes.value_or(0);
  const std::int32_t start = rules.start.value_or((lanes + 1) / 2);
  return fmt::format(
      R"({{"rules":{{"lanes":{},"start":{},"switch_cost":{},"adjacent":{}}},"tracks":[)"
      "\n",
      lanes, start == LaneRules::any_lane ? R"("any")" : std::to_string(start),
      to_text(rules.switch_cost), rules.adjacent);
}

}  // namespace

TrackReport::TrackReport(Output& output, bool json, bool with_jumps, const LaneRules& rules)
    : output_(output), json_(json), with_jumps_(with_jumps), before_track_(json_head(rules)) {}

void TrackReport::add(const LaneRoute& route, std::int64_t points, std::span<const double> table) {
  if (json_) {
    add_json(route, points);
  } else {
    add_text(route);
  }
  if (!table.empty()) add_table(table, static_cast<std::size_t>(points));
  if (json_) output_.write("}");
}

void TrackReport::add_text(const LaneRoute& route) {
  output_.write(route.blocked_at ? fmt::format("blocked at point {}\n", *route.blocked_at)
                                 : to_text(route.total) + '\n');
  if (!with_jumps_) return;
  for (const Jump jump : route.jumps) {
    output_.write(fmt::format("point {}: lane {} -> {}\n", jump.point, jump.from, jump.to));
  }
}

void TrackReport::add_json(const LaneRoute& route, std::int64_t points) {
  output_.write(std::exchange(before_track_, ",\n"));
  output_.write(fmt::format(R"({{"points":{},"total":{},"blocked_at":{})", points,
                            route ? to_text(route.total) : "null",
                            route.blocked_at ? std::to_string(*route.blocked_at) : "null"));
  if (with_jumps_) {
    output_.write(
        fmt::format(R"(,"start":{},"jumps":[)", route ? std::to_string(route.start) : "null"));
    const char* comma = "";
    for (const Jump jump : route.jumps) {
      output_.write(fmt::format(R"({}{{"point":{},"from":{},"to":{}}})", std::exchange(comma, ","),
                                jump.point, jump.from, jump.to));
    }
    output_.write("]");
  }
}

void TrackReport::add_table(std::span<const double> table, std::size_t points) {
  NumberText text(output_);
  if (json_) text << R"(,"table":[[)";
  for (std::size_t at = 0; at < table.size(); ++at) {
    if (at % points > 0) {
      text << (json_ ? "," : " ");
    } else if (at > 0) {
      text << (json_ ? "],[" : "\n");
    }
    if (json_ && std::isinf(table[at])) {
      text << "null";
    } else {
      text << table[at];
    }
  }
  text << (json_ ? "]]" : "\n");
  text.flush();
}

void TrackReport::finish() {
  if (json_) output_.write("\n]}\n");
}

}  // namespace lowroad

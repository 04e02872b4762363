#include "io/write/route_lines.hpp"

#include <algorithm>
#include <cmath>

#include "base/angles.hpp"
#include "graph/grid.hpp"

namespace lowroad {

namespace {

// A segment of more than 180 degrees would be drawn the other way round.
constexpr double most_degrees = 120;

/// Ends `line` at `to`. What is straight on a map is curved in longitude and latitude, so a long
/// segment gets points on the way.
void extend(std::vector<Point>& line, Point to, const Georeference& place) {
  constexpr double most_map_units = 20'000;
  constexpr double most_segments = 1000;
  if (!line.empty() && (place.in_degrees || !place.system.empty())) {
    const Point from = line.back();
    const double parts = place.in_degrees
                             ? std::abs(to.x - from.x) / most_degrees
                             : hypotenuse(to.x - from.x, to.y - from.y) / most_map_units;
    const auto count = static_cast<int>(std::min(std::ceil(parts), most_segments));
    for (int part = 1; part < count; ++part) {
      const double share = static_cast<double>(part) / count;
      line.push_back({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
                      std::lerp(from.z, to.z, share)});
    }
  }
  line.push_back(to);
}

}  // namespace

std::vector<std::vector<Point>> lines_of(std::span<const Cell> route,
                                         std::span<const Waypoint> waypoints, std::int32_t girth,
                                         const Georeference& place, bool bends_only) {
  const auto point_at = [&](double row, double col, double height) {
    const Point point = place.point_at(row + 0.5, col + 0.5);
    return Point{point.x, point.y, height};
  };
  std::vector<std::vector<Point>> lines(1);
  for (std::size_t at = 0; at < route.size(); ++at) {
    const Cell cell = route[at];
    const Cell last = route[at > 0 ? at - 1 : 0];
    const Cell by = offset_between(last, cell, girth);
    const auto add = [&](Point point) {
      const bool is_a_step = std::max(std::abs(by.row), std::abs(by.col)) <= 2;
      is_a_step ? lines.back().push_back(point) : extend(lines.back(), point, place);
    };
    if (last + by != cell) {
      const double edge = by.col > 0 ? girth - 0.5 : -0.5;
      const double share = (edge - last.col) / by.col;
      const double row = std::lerp(last.row, cell.row, share);
      const double height = std::lerp(waypoints[at - 1].height, waypoints[at].height, share);
      add(point_at(row, edge, height));
      lines.push_back({point_at(row, girth - 1 - edge, height)});
    }
    const Point point = point_at(cell.row, cell.col, waypoints[at].height);
    if (!bends_only || is_waypoint(route, at) ||
        (place.in_degrees && std::abs(point.x - lines.back().back().x) > most_degrees))
      add(point);
  }
  if (lines[0].size() == 1) lines[0].push_back(lines[0][0]);
  return lines;
}

}  // namespace lowroad

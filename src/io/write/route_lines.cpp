#include "io/write/route_lines.hpp"

#include <cmath>

#include "graph/grid.hpp"

namespace lowroad {

std::vector<std::vector<Point>> lines_of(std::span<const Cell> route,
                                         std::span<const Waypoint> waypoints, const GridView& grid,
                                         const Georeference& place, bool bends_only) {
  const auto point_at = [&](double row, double col, double height) {
    const Point point = place.point_at(row + 0.5, col + 0.5);
    return Point{point.x, point.y, height};
  };
  const double cols = grid.cols();
  std::vector<std::vector<Point>> lines(1);
  for (std::size_t at = 0; at < route.size(); ++at) {
    const Cell cell = route[at];
    if (const Cell last = route[at > 0 ? at - 1 : 0]; crosses_the_wrap(last, cell)) {
      const bool is_eastward = cell.col < last.col;
      const double edge = is_eastward ? cols - 0.5 : -0.5;
      const double shift = is_eastward ? cols : -cols;
      const double share = (edge - last.col) / (cell.col + shift - last.col);
      const double row = std::lerp(last.row, cell.row, share);
      const double height = std::lerp(waypoints[at - 1].height, waypoints[at].height, share);
      lines.back().push_back(point_at(row, edge, height));
      lines.push_back({point_at(row, edge - shift, height)});
    }
    // A segment of more than 180 degrees would be drawn the other way round.
    const Point point = point_at(cell.row, cell.col, waypoints[at].height);
    if (!bends_only || is_waypoint(route, at) ||
        (place.in_degrees && std::abs(point.x - lines.back().back().x) > 120))
      lines.back().push_back(point);
  }
  if (lines[0].size() == 1) lines[0].push_back(lines[0][0]);
  return lines;
}

}  // namespace lowroad

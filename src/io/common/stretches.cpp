#include "io/common/stretches.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace lowroad {
namespace {

Point part_way(Point from, Point to, double share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

/// The shares of the way at which a segment enters the grid and leaves it.
std::optional<std::pair<double, double>> shares_on(const GridView& grid, Point from, Point to) {
  double enters = 0;
  double leaves = 1;
  const auto clip = [&](double start, double end, double side) {
    if (std::max(start, end) < -border_slack || std::min(start, end) > side + border_slack)
      return false;
    if (std::abs(end - start) <= border_slack) return true;
    const double low = (-border_slack - start) / (end - start);
    const double high = (side + border_slack - start) / (end - start);
    enters = std::max(enters, std::min(low, high));
    leaves = std::min(leaves, std::max(low, high));
    return enters <= leaves;
  };
  if (!clip(from.x, to.x, grid.cols()) || !clip(from.y, to.y, grid.rows())) return std::nullopt;
  return std::pair(enters, leaves);
}

double cells_apart(Point a, Point b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

}  // namespace

void each_stretch(std::span<const Point> line, const GridView& grid, int side,
                  const std::function<void(std::span<const Point>)>& take) {
  std::vector<Point> stretch;
  const auto finish = [&] {
    if (stretch.size() > 1) take(stretch);
    stretch.clear();
  };
  // The far borders belong to the last row and column.
  const auto inside = [&](Point point) {
    return Point{std::clamp(point.x, 0.0, grid.cols() - 10 * border_slack),
                 std::clamp(point.y, 0.0, grid.rows() - 10 * border_slack)};
  };
  const double reach = side / 2.0;
  for (std::size_t at = line.size() > 1 ? 1 : 0; at < line.size(); ++at) {
    const Point before = line[at > 0 ? at - 1 : 0];
    const auto shares = shares_on(grid, before, line[at]);
    if (!shares || shares->first > 0) finish();
    if (!shares) continue;
    const Point from = inside(part_way(before, line[at], shares->first));
    const Point to = inside(part_way(before, line[at], shares->second));
    if (stretch.empty()) stretch.push_back(from);
    const int steps = static_cast<int>(cells_apart(from, to) / reach) + 1;
    for (int step = 1; step <= steps; ++step) {
      const Point next = part_way(from, to, static_cast<double>(step) / steps);
      if (stretch.size() > 1 && cells_apart(stretch.front(), next) > reach) {
        const Point last = stretch.back();
        finish();
        stretch.push_back(last);
      }
      stretch.push_back(next);
    }
    if (shares->second < 1) finish();
  }
  finish();
}

}  // namespace lowroad

#include "io/common/georeference.hpp"

#include <algorithm>
#include <cmath>

#include "base/angles.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

double signed_area(const std::array<double, 6>& t) { return t[1] * t[5] - t[2] * t[4]; }

std::array<Point, 4> corners(const Georeference& place, const GridView& grid) {
  return {place.point_at(0, 0), place.point_at(0, grid.cols()), place.point_at(grid.rows(), 0),
          place.point_at(grid.rows(), grid.cols())};
}

}  // namespace

Point Georeference::point_at(double row, double col) const {
  const auto& t = transform;
  return {t[0] + col * t[1] + row * t[2], t[3] + col * t[4] + row * t[5]};
}

Point Georeference::centre_of(Cell cell) const { return point_at(cell.row + 0.5, cell.col + 0.5); }

Point Georeference::position_of(Point point) const {
  const auto& t = transform;
  const double east = point.x - t[0];
  const double north = point.y - t[3];
  return {(east * t[5] - north * t[2]) / signed_area(t),
          (north * t[1] - east * t[4]) / signed_area(t)};
}

std::optional<Cell> cell_holding(Point position, const GridView& grid) {
  const auto within = [](double place, int side) {
    return place >= -border_slack && place <= side + border_slack;
  };
  if (!within(position.y, grid.rows()) || !within(position.x, grid.cols())) return std::nullopt;
  return Cell{std::min(static_cast<std::int32_t>(position.y + border_slack), grid.rows() - 1),
              std::min(static_cast<std::int32_t>(position.x + border_slack), grid.cols() - 1)};
}

std::optional<Cell> Georeference::cell_at(Point point, const GridView& grid) const {
  return cell_holding(position_of(point), grid);
}

std::optional<Cell> Georeference::cell_on_globe(Point point, const GridView& grid) const {
  if (!in_degrees) return cell_at(point, grid);
  for (const double turn : {0, 360, -360}) {
    if (const auto cell = cell_at({point.x + turn, point.y}, grid)) return cell;
  }
  return std::nullopt;
}

CellSize Georeference::cell_size() const {
  return {hypotenuse(transform[2], transform[5]), hypotenuse(transform[1], transform[4])};
}

bool Georeference::is_usable() const {
  return std::all_of(transform.begin(), transform.end(),
                     [](double t) { return std::isfinite(t); }) &&
         std::isnormal(signed_area(transform));
}

bool Georeference::has_right_angles() const {
  const auto& t = transform;
  return std::abs(t[1] * t[2] + t[4] * t[5]) <= 1e-6 * std::abs(signed_area(t));
}

bool Georeference::is_north_up() const {
  return transform[2] == 0 && transform[4] == 0 && transform[1] > 0 && transform[5] < 0;
}

bool Georeference::lines_up_with(const Georeference& other, const GridView& grid) const {
  const double slack = std::min(cell_size().height, cell_size().width) / 100;
  return std::ranges::equal(corners(*this, grid), corners(other, grid), [slack](Point a, Point b) {
    return hypotenuse(a.x - b.x, a.y - b.y) <= slack;
  });
}

std::string Georeference::system_name() const {
  if (system.empty()) return is_local ? "local" : "unknown";
  const std::size_t quote = system.find('"');
  if (quote == std::string::npos) return system.substr(0, system.find_first_of("\r\n"));
  return system.substr(quote + 1, system.find('"', quote + 1) - quote - 1);
}

std::string Georeference::extent_of(const GridView& grid) const {
  const auto [a, b, c, d] = corners(*this, grid);
  const auto span = [](std::initializer_list<double> ends) {
    return " from " + to_text(std::min(ends)) + " to " + to_text(std::max(ends));
  };
  return 'x' + span({a.x, b.x, c.x, d.x}) + " and y" + span({a.y, b.y, c.y, d.y});
}

}  // namespace lowroad

#include "io/geo/reprojecting.hpp"

#include <algorithm>
#include <cmath>

#include "io/geo/systems.hpp"
#include "platform/files/memory.hpp"

namespace lowroad {
namespace {

constexpr double earth_radius = 6.4e6;

struct Window {
  Bounds x;
  Bounds y;

  [[nodiscard]] bool may_meet(Point a, Point b) const {
    return std::max(a.x, b.x) >= x.least && std::min(a.x, b.x) <= x.most &&
           std::max(a.y, b.y) >= y.least && std::min(a.y, b.y) <= y.most;
  }
};

double metres_a_unit(const Measures& measures) {
  return measures.unit * (measures.in_degrees ? earth_radius : 1);
}

class EdgeCutter {
 public:
  EdgeCutter(const Features& features, const Georeference& place, const std::string& file)
      : file_(file), own_(measures_of({.system = features.system}, file)) {
    const double cell = std::min(place.cell_size().height, place.cell_size().width) *
                        metres_a_unit(measures_of(place, file));
    // An edge of length L bends by about L * L / 8R.
    longest_ = std::clamp(std::sqrt(8 * earth_radius * cell / 100), 500.0, 50e3);
  }

  /// Cuts the edges that may meet `window`, or else all.
  [[nodiscard]] Features cut(const Features& given, const std::optional<Window>& window) const {
    double count = 0;
    for (const Figure& figure : given.figures) {
      const auto points = given.points_of(figure);
      for (std::size_t at = 1; at < points.size(); ++at)
        count += pieces(points[at - 1], points[at], window);
    }
    require_memory(file_, "following its edges", static_cast<std::size_t>(count) * sizeof(Point));
    Features result{.system = given.system, .has_heights = given.has_heights};
    std::vector<Point> run;
    for (const Figure& figure : given.figures) {
      run.clear();
      for (const Point to : given.points_of(figure)) {
        const Point from = run.empty() ? to : run.back();
        const int steps = pieces(from, to, window);
        for (int step = 1; step < steps; ++step) {
          const double share = static_cast<double>(step) / steps;
          run.push_back({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
                         std::lerp(from.z, to.z, share)});
        }
        run.push_back(to);
      }
      result.count = figure.feature + 1;
      result.add(figure.kind, run);
    }
    result.count = given.count;
    return result;
  }

 private:
  [[nodiscard]] int pieces(Point from, Point to, const std::optional<Window>& window) const {
    const double metres = std::hypot(to.x - from.x, to.y - from.y) * metres_a_unit(own_);
    if (!(metres < 8 * earth_radius)) return 1;
    // From 179 to -179 is meant as a short way across that meridian.
    const double across = std::abs(to.x - from.x);
    if (window ? !window->may_meet(from, to) : own_.in_degrees && across > 340 && across < 360)
      return 1;
    return static_cast<int>(metres / longest_) + 1;
  }

  const std::string& file_;
  Measures own_;
  double longest_;
};

/// The longitudes and latitudes well round a grid, unless it has a pole or longitude 180.
std::optional<Window> window_round(const Georeference& place, const GridView& grid,
                                   const Georeference& globe, const std::string& file) {
  constexpr int steps = 8;
  constexpr double margin = 10;
  std::vector<Point> samples;
  for (int down = 0; down <= steps; ++down) {
    for (int across = 0; across <= steps; ++across)
      samples.push_back(
          place.point_at(1.0 * grid.rows() * down / steps, 1.0 * grid.cols() * across / steps));
  }
  samples = carried(std::move(samples), place, globe, file);
  const auto [west, east] = std::ranges::minmax(samples, {}, &Point::x);
  const auto [south, north] = std::ranges::minmax(samples, {}, &Point::y);
  if (!(east.x - west.x < 150)) return std::nullopt;
  return Window{{west.x - margin, east.x + margin}, {south.y - margin, north.y + margin}};
}

}  // namespace

Features with_short_edges(const Features& features, const Georeference& place,
                          const std::string& file) {
  return EdgeCutter(features, place, file).cut(features, std::nullopt);
}

Features reprojected(const Features& features, const Georeference& place, const GridView& grid,
                     const std::string& file) {
  const Georeference own{.system = features.system};
  const bool in_degrees = measures_of(own, file).in_degrees;
  Features moved = features;
  if (features.points.size() > features.figures.size() && !(in_degrees && place.in_degrees)) {
    const EdgeCutter cutter(features, place, file);
    const auto counts_from_zero = [](Point point) { return point.x > 181; };
    const auto window = in_degrees && std::ranges::none_of(features.points, counts_from_zero)
                            ? window_round(place, grid, own, file)
                            : std::nullopt;
    // A projection folds what is far from its middle, such as the edge of a mask over the world.
    if (window) {
      moved = cutter.cut(moved, window);
      for (const Figure& figure : moved.figures) {
        if (figure.kind == Figure::Kind::point) continue;
        for (Point& point : std::span(moved.points).subspan(figure.first, figure.size)) {
          point.x = std::clamp(point.x, window->x.least, window->x.most);
          point.y = std::clamp(point.y, window->y.least, window->y.most);
        }
      }
    }
    moved = cutter.cut(moved, std::nullopt);
  }
  moved.points = carried(std::move(moved.points), own, place, file);
  moved.system = place.system;
  return moved;
}

}  // namespace lowroad

#include "io/geo/systems.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "globe/geodesics.hpp"
#include "io/geo/gdal_loader.hpp"

namespace lowroad {
namespace {

constexpr double radians_in_degree = std::numbers::pi / 180;

Measures measures_from(const LowroadSystem& system) {
  const double inverse = system.inverse_flattening;
  return {system.in_degrees, system.unit, {system.radius, inverse == 0 ? 0 : 1 / inverse}};
}

const char* carry(const LowroadGdal& gdal, const std::string& from, const std::string& to,
                  std::vector<Point>& points) {
  std::vector<double> x;
  std::vector<double> y;
  for (const Point point : points) {
    x.push_back(point.x);
    y.push_back(point.y);
  }
  const char* const cause = gdal.carry(from.c_str(), to.c_str(), x.size(), x.data(), y.data());
  for (std::size_t at = 0; at < points.size(); ++at) points[at] = {x[at], y[at]};
  return cause;
}

// Each of a lattice of centres, and then the ends of short steps from it in `ways` directions.
std::vector<Point> stretch_probes(const Georeference& place, const GridView& grid, int ways,
                                  double step) {
  constexpr int last = 16;
  std::vector<Point> points;
  for (int sample = 0; sample < (last + 1) * (last + 1); ++sample) {
    const auto along = [](int part, double side) { return 0.5 + (side - 1) * part / last; };
    const Point centre = place.point_at(along(sample / (last + 1), grid.rows()),
                                        along(sample % (last + 1), grid.cols()));
    points.push_back(centre);
    for (int way = 0; way < ways; ++way) {
      const double angle = std::numbers::pi * way / ways;
      points.push_back({centre.x + step * std::cos(angle), centre.y + step * std::sin(angle)});
    }
  }
  return points;
}

}  // namespace

Georeference in_system(const Georeference& place, const std::string& name,
                       const std::string& file) {
  if (same_word(name, "EPSG:4326")) return {place.transform, std::string(wgs84), true};
  const LowroadGdal& gdal = require_gdal(file, "a coordinate system other than EPSG:4326");
  LowroadSystem system{};
  if (const char* const cause = gdal.describe_system(name.c_str(), true, &system)) {
    throw Failure(in_quotes(name) + ": " + cause + "; give one such as EPSG:4326 or EPSG:32633");
  }
  return {place.transform, system.wkt, system.in_degrees};
}

bool may_share_system(const Georeference& a, const Georeference& b) {
  const auto is_known = [](const Georeference& place) {
    return !place.system.empty() || place.in_degrees;
  };
  if (is_known(a) && is_known(b) && a.in_degrees != b.in_degrees) return false;
  if (a.system.empty() || b.system.empty() || a.system == b.system) return true;
  const LowroadGdal* const gdal = find_gdal();
  return gdal == nullptr || gdal->same_system(a.system.c_str(), b.system.c_str());
}

Measures measures_of(const Georeference& place, const std::string& file) {
  if (place.system.empty()) return {place.in_degrees, place.in_degrees ? radians_in_degree : 1};
  if (const auto plain = measures_in(place.system)) return *plain;
  const LowroadGdal& gdal = require_gdal(file, "reading the units of its coordinate system");
  LowroadSystem system{};
  if (const char* const cause = gdal.describe_system(place.system.c_str(), false, &system)) {
    throw Failure(file, "its units cannot be read from " + in_quotes(place.system_name()) + ": " +
                            cause + "; correct or remove the .prj file");
  }
  return measures_from(system);
}

std::vector<Point> carried(std::vector<Point> points, const Georeference& from,
                           const Georeference& to, const std::string& file) {
  if (from.system == to.system) return points;
  const LowroadGdal& gdal = require_gdal(file, "changing its coordinate system");
  if (const char* const cause = carry(gdal, from.system, to.system, points)) {
    throw Failure(file, cause);
  }
  return points;
}

std::optional<Bounds> stretch_of(const Georeference& place, const GridView& grid) {
  const LowroadGdal* const gdal = place.system.empty() ? nullptr : find_gdal();
  LowroadSystem system{};
  if (gdal == nullptr || gdal->describe_system(place.system.c_str(), false, &system) != nullptr ||
      !system.is_projected) {
    return std::nullopt;
  }
  constexpr int ways = 8;
  const Ellipsoid ellipsoid = measures_from(system).ellipsoid;
  const double metres = ellipsoid.radius / 1e5;
  std::vector<Point> points = stretch_probes(place, grid, ways, metres / system.unit);
  if (carry(*gdal, place.system, "", points) != nullptr) return std::nullopt;
  Bounds stretch{infinity, 0};
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Point centre = points[at - at % (ways + 1)];
    const double ground =
        metres_between({centre.x, centre.y}, {points[at].x, points[at].y}, ellipsoid);
    // A step across a tear in the map is no measure of it.
    if (!(ground > 0 && ground < 1000 * metres)) continue;
    stretch = {std::min(stretch.least, metres / ground), std::max(stretch.most, metres / ground)};
  }
  return stretch.most > 0 ? std::optional(stretch) : std::nullopt;
}

}  // namespace lowroad

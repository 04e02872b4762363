#include "io/geo/systems.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "globe/geodesics.hpp"
#include "io/gdal/systems.hpp"

namespace lowroad {
namespace {

constexpr double radians_in_degree = std::numbers::pi / 180;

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
  const gdal::System system =
      describe_system(gdal::require(file, "a coordinate system other than EPSG:4326"), name, true);
  if (!system.fault.empty()) {
    throw Failure(in_quotes(name) + ": " + system.fault +
                  "; give one such as EPSG:4326 or EPSG:32633");
  }
  return {place.transform, system.wkt, system.measures.in_degrees};
}

bool may_share_system(const Georeference& a, const Georeference& b) {
  const auto is_known = [](const Georeference& place) {
    return !place.system.empty() || place.in_degrees;
  };
  if (is_known(a) && is_known(b) && a.in_degrees != b.in_degrees) return false;
  if (a.system.empty() || b.system.empty() || a.system == b.system) return true;
  const gdal::Api* const api = gdal::find();
  return api == nullptr || same_system(*api, a.system, b.system);
}

Measures measures_of(const Georeference& place, const std::string& file) {
  if (place.system.empty()) return {place.in_degrees, place.in_degrees ? radians_in_degree : 1};
  if (const auto plain = measures_in(place.system)) return *plain;
  const gdal::System system = describe_system(
      gdal::require(file, "reading the units of its coordinate system"), place.system, false);
  if (!system.fault.empty()) {
    throw Failure(file, "its units cannot be read from " + in_quotes(place.system_name()) + ": " +
                            system.fault + "; correct or remove the .prj file");
  }
  return system.measures;
}

std::vector<Point> carried(std::vector<Point> points, const Georeference& from,
                           const Georeference& to, const std::string& file) {
  if (from.system == to.system) return points;
  const gdal::Api& api = gdal::require(file, "changing its coordinate system");
  if (const auto cause = carry(api, from.system, to.system, points)) throw Failure(file, *cause);
  return points;
}

std::optional<Bounds> stretch_of(const Georeference& place, const GridView& grid) {
  const gdal::Api* const api = place.system.empty() ? nullptr : gdal::find();
  if (api == nullptr) return std::nullopt;
  const gdal::System system = describe_system(*api, place.system, false);
  if (!system.is_projected) return std::nullopt;
  constexpr int ways = 8;
  const Ellipsoid ellipsoid = system.measures.ellipsoid;
  const double metres = ellipsoid.radius / 1e5;
  std::vector<Point> points = stretch_probes(place, grid, ways, metres / system.measures.unit);
  if (carry(*api, place.system, "", points)) return std::nullopt;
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

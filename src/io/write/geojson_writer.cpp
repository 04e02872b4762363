#include <cmath>
#include <vector>

#include "base/failure.hpp"
#include "graph/words.hpp"
#include "io/geo/systems.hpp"
#include "io/write/number_text.hpp"
#include "io/write/route_lines.hpp"
#include "io/write/route_writers.hpp"

namespace lowroad {
namespace {

using Part = std::vector<Point>;

/// RFC 7946 wants a line cut where it crosses longitude 180.
std::vector<Part> cut_at_antimeridian(const Part& line) {
  std::vector<Part> parts(1);
  for (Point point : line) {
    point.x = std::remainder(point.x, 360);
    if (!parts.back().empty() && std::abs(point.x - parts.back().back().x) > 180) {
      const Point last = parts.back().back();
      const double edge = std::copysign(180, last.x);
      const double run = point.x + 2 * edge - last.x;
      const double share = run != 0 ? (edge - last.x) / run : 0;
      const Point cut{edge, std::lerp(last.y, point.y, share), std::lerp(last.z, point.z, share)};
      parts.back().push_back(cut);
      parts.push_back({{-edge, cut.y, cut.z}});
    }
    parts.back().push_back(point);
  }
  return parts;
}

Part in_degrees(Part line, const Georeference& place, const std::string& file,
                const Caller& caller) try {
  if (!place.system.empty())
    line = carried(std::move(line), place, {.system = std::string(wgs84)},
                   "the raster has no longitudes and latitudes");
  // Nine places are a tenth of a millimetre; more would only show the projection's rounding.
  const auto rounded = [](double degrees) { return std::round(degrees * 1e9) / 1e9; };
  for (Point& point : line) {
    if (std::isinf(point.x)) {
      throw Failure(
          "the raster has no longitudes and latitudes: the route leaves the area that its "
          "coordinate system covers");
    }
    point = {rounded(point.x), rounded(point.y), point.z};
  }
  return line;
} catch (const Failure& failure) {
  throw Failure(
      file, failure.what() + ("; " + caller.option("format", "csv")) + " gives map coordinates");
}

std::vector<Part> parts_of(const SolvedRoute& solved, const std::string& file) {
  const auto& place = solved.georeference;
  std::vector<Part> lines = lines_of(solved.route.cells, solved.waypoints, solved.grid,
                                     place_or_cells(place), solved.style.waypoints_only);
  if (!place || (place->system.empty() && !place->in_degrees)) return lines;
  std::vector<Part> parts;
  for (Part& line : lines) {
    for (Part& part :
         cut_at_antimeridian(in_degrees(std::move(line), *place, file, solved.caller))) {
      parts.push_back(std::move(part));
    }
  }
  return parts;
}

}  // namespace

void write_route_geojson(Output& output, const SolvedRoute& solved) {
  const std::vector<Part> parts = parts_of(solved, output.name());
  const bool several = parts.size() > 1;
  output.write(
      R"({"type":"FeatureCollection","features":[{"type":"Feature","properties":{"total":)" +
      to_text(solved.route.total) + R"(,"cells":)" + std::to_string(solved.route.cells.size()) +
      facts_as_json(solved) + R"(},"geometry":{"type":)" +
      (several ? R"("MultiLineString","coordinates":[)" : R"("LineString","coordinates":)"));
  NumberText text(output);
  for (const Part& part : parts) {
    std::string_view opening = &part == parts.data() ? "[[" : ",[[";
    for (const Point point : part) {
      text << opening << point.x << "," << point.y;
      if (solved.rules.elevation) text << "," << point.z;
      opening = "],[";
    }
    text << "]]";
  }
  text << (several ? "]}}]}\n" : "}}]}\n");
  text.flush();
}

}  // namespace lowroad

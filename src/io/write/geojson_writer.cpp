#include <cmath>
#include <vector>

#include "base/failure.hpp"
#include "graph/words.hpp"
#include "io/geo/gdal_loader.hpp"
#include "io/write/number_text.hpp"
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
      const double y = std::lerp(last.y, point.y, run != 0 ? (edge - last.x) / run : 0);
      parts.back().push_back({edge, y});
      parts.push_back({{-edge, y}});
    }
    parts.back().push_back(point);
  }
  return parts;
}

Part in_degrees(Part line, const std::string& system, const std::string& file,
                const Caller& caller) {
  std::vector<double> x;
  std::vector<double> y;
  for (const Point point : line) {
    x.push_back(point.x);
    y.push_back(point.y);
  }
  const LowroadGdal& gdal = require_gdal(file, "finding longitudes and latitudes");
  if (const char* const cause = gdal.to_degrees(system.c_str(), x.size(), x.data(), y.data())) {
    throw Failure(file, std::string("the raster has no longitudes and latitudes: ") + cause + "; " +
                            caller.option("format", "csv") + " gives map coordinates");
  }
  // Nine places are a tenth of a millimetre; more would only show the projection's rounding.
  const auto rounded = [](double degrees) { return std::round(degrees * 1e9) / 1e9; };
  for (std::size_t index = 0; index < line.size(); ++index) {
    line[index] = {rounded(x[index]), rounded(y[index])};
  }
  return line;
}

std::vector<Part> parts_of(const SolvedRoute& solved, const std::string& file) {
  const auto& place = solved.georeference;
  Part line;
  for (const Cell cell : solved.route.cells) {
    line.push_back(place ? place->centre_of(cell)
                         : Point{static_cast<double>(cell.col), static_cast<double>(cell.row)});
  }
  if (line.size() == 1) line.push_back(line.front());  // A line needs two points.
  if (!place || place->system.empty()) return {line};
  return cut_at_antimeridian(in_degrees(std::move(line), place->system, file, solved.caller));
}

}  // namespace

void write_route_geojson(Output& output, const SolvedRoute& solved) {
  const std::vector<Part> parts = parts_of(solved, output.name());
  const bool several = parts.size() > 1;
  output.write(
      R"({"type":"FeatureCollection","features":[{"type":"Feature","properties":{"total":)" +
      to_text(solved.route.total) + R"(,"cells":)" + std::to_string(solved.route.cells.size()) +
      R"(,"rules":)" + rules_as_json(solved.rules) + R"(},"geometry":{"type":)" +
      (several ? R"("MultiLineString","coordinates":[)" : R"("LineString","coordinates":)"));
  NumberText text(output);
  for (const Part& part : parts) {
    std::string_view opening = &part == parts.data() ? "[[" : ",[[";
    for (const Point point : part) {
      text << opening << point.x << "," << point.y;
      opening = "],[";
    }
    text << "]]";
  }
  text << (several ? "]}}]}\n" : "}}]}\n");
  text.flush();
}

}  // namespace lowroad

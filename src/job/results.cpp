#include "job/results.hpp"

#include <algorithm>
#include <array>

#include "base/strings.hpp"
#include "io/gdal/library.hpp"
#include "io/geo/systems.hpp"
#include "io/write/route_writers.hpp"
#include "platform/pages.hpp"
#include "render/picture.hpp"

namespace lowroad::job {
namespace {

// Another program would be misled by text in such a file.
constexpr std::array endings_with_meanings{
    ".asc", ".bmp",  ".csv", ".geojson", ".gif", ".gpkg", ".gpx", ".gz",   ".h5",
    ".img", ".jpeg", ".jpg", ".json",    ".kml", ".nc",   ".npy", ".npz",  ".parquet",
    ".pdf", ".pgm",  ".png", ".shp",     ".svg", ".tif",  ".xls", ".xlsx", ".zip"};

template <typename Id>
void write_nearest_as(GridOutput& output, const Question& question, const Field& field) {
  const Pages<Id> ids(field.nearest().size());
  std::ranges::transform(field.nearest(), ids.data(), [&](std::uint32_t place) {
    return place == 0 ? 0 : static_cast<Id>(question.starts.ids[place - 1]);
  });
  const GridView view(ids.data(), field.rows(), field.cols());
  const ValueRange unreached{0, 0};
  output.write(view, 0, [&] {
    return field_picture({view, {&unreached, 1}}, ground_of(question), question.starts.cells, {});
  });
}

}  // namespace

std::string format_by_ending(const std::string& path, const std::vector<std::string>& formats,
                             const Caller& caller) {
  std::string ending = ending_of(path);
  if (ending == ".tiff") ending = ".tif";
  for (const std::string& format : formats) {
    if (ending == '.' + format) return format;
  }
  if (std::ranges::find(endings_with_meanings, ending) != endings_with_meanings.end()) {
    caller.note(
        path + " is written as " + formats.front() + ", despite its ending; the formats here are " +
        listed(formats) +
        (ending == ".png" ? ", and solve and lanes draw with " + caller.option("image") : ""));
  }
  return formats.front();
}

Ground ground_of(const Question& question) {
  const Map& map = question.map;
  if (map.is_one_number) return {map.heights->view, map.heights->walls};
  return {map.costs.view, map.costs.walls, question.rules.unit.has_value(),
          question.rules.elevation, question.rules.elevation_nodata};
}

void weigh_route_format(const std::string& format, const Question& question) {
  const Map& map = question.map;
  const auto& place = map.file.georeference;
  if (format != "geojson") return;
  if (place && !place->system.empty()) {
    if (place->system != wgs84)
      gdal::require(map.name, "finding longitudes and latitudes for GeoJSON");
  } else if (!place || !place->in_degrees) {
    question.request.caller().note(
        map.name + " has no known coordinate system, so the GeoJSON is in " +
        (place ? "its own coordinates" : "columns and rows") + ", not longitude and latitude");
  }
}

void write_route(Output& output, const std::string& format, const Question& question,
                 const Route& route) {
  if (format == "text") return write_route_text(output, route);
  const Request& request = question.request;
  const std::vector<Waypoint> waypoints = question.follow(route.cells);
  const SolvedRoute solved{route,
                           waypoints,
                           question.map.costs.view,
                           question.rules,
                           question.map.file.georeference,
                           request.caller()};
  if (format == "json") return write_route_json(output, solved);
  if (format == "geojson") return write_route_geojson(output, solved);
  write_route_csv(
      output, solved,
      request.has_elevation() || request.rules.unit || request.wrap || !request.crs.empty());
}

void write_totals(GridOutput& output, const Question& question, const Field& field,
                  std::span<const Cell> goals) {
  const GridView view(field.totals().data(), field.rows(), field.cols());
  output.write(view, -9999, [&] {
    return field_picture({view}, ground_of(question), question.starts.cells, goals);
  });
}

void write_nearest(GridOutput& output, const Question& question, const Field& field) {
  const bool is_narrow = question.starts.ids.back() <= std::numeric_limits<std::int32_t>::max();
  (is_narrow ? write_nearest_as<std::int32_t> : write_nearest_as<std::int64_t>)(output, question,
                                                                                field);
}

}  // namespace lowroad::job

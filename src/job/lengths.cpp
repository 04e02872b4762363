#include "job/lengths.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "graph/words.hpp"
#include "io/geo/systems.hpp"

namespace lowroad::job {
namespace {

constexpr double stretch_worth_a_note = 0.02;

bool needs_metres(const Rules& rules) { return rules.elevation || rules.unit; }

// A file's rounded cell size may leave it a little short or over.
bool spans_the_globe(double degrees_a_column, std::int32_t cols) {
  const double width = std::abs(degrees_a_column);
  return std::abs(width * cols - 360) < width / 4;
}

void measure_degrees(const Map& map, const Request& request, Rules& rules) {
  const Georeference& place = *map.file.georeference;
  const std::string size_flag = request.caller().option("cell-size", "HEIGHT,WIDTH");
  if (place.transform[2] != 0 || place.transform[4] != 0) {
    const std::string remedy = place.transform[1] == 0 ? "transpose it (as with ncpdq -a lat,lon)"
                                                       : "resample it (as with gdalwarp)";
    throw Failure(map.name, "it is in degrees, but its rows do not run east and west; " + remedy +
                                ", or give " + size_flag);
  }
  const Degrees degrees = degrees_of(map);
  try {
    rules.row_lengths = geodesic_lengths(degrees, map.costs.view.rows(), rules.moves);
  } catch (const Error& error) {
    throw Failure(
        map.name,
        error.what() + std::string("; if its coordinates are not degrees, ") +
            (request.crs.empty() ? "correct its coordinate system (as with gdal_translate -a_srs)"
                                 : "name their system with " + request.caller().option("crs")) +
            ", or give " + size_flag);
  }
  rules.wrap = request.wrap.value_or(spans_the_globe(degrees.per_column, map.costs.view.cols()));
}

bool looks_like_degrees(const Georeference& place, const GridView& grid) {
  const double size = std::max(place.cell_size().height, place.cell_size().width);
  const auto is_on_globe = [](Point point) {
    return point.x >= -180 && point.x <= 360 && std::abs(point.y) <= 90;
  };
  // A sketch starts from the origin, as few rasters in degrees do.
  const Point corner = place.point_at(grid.rows(), 0);
  const bool is_sketch = std::hypot(corner.x, corner.y) < size / 100 && size >= 0.1;
  return is_on_globe(place.centre_of({0, 0})) &&
         is_on_globe(place.centre_of({grid.rows() - 1, grid.cols() - 1})) &&
         ((size < 1 && !is_sketch) || spans_the_globe(place.transform[1], grid.cols()));
}

void weigh_span(const Map& map, const Caller& caller) {
  const double width = std::abs(map.file.georeference->transform[1]);
  const double span = width * map.costs.view.cols();
  if (span < 359.9 || span > std::max(360.1, 360 + 1.5 * width)) return;
  const bool repeats = spans_the_globe(width, map.costs.view.cols() - 1);
  caller.note(fmt::format(
      "{} spans {:.7g} degrees, not 360, so its east and west edges are not joined; to join them, "
      "{}",
      map.name, span,
      repeats ? "drop its last column, which repeats the first (as with gdal_translate -srcwin)"
              : "give " + caller.option("wrap")));
}

void weigh_stretch(const Map& map, const Caller& caller) {
  const auto stretch = stretch_of(*map.file.georeference, map.costs.view);
  if (!stretch) return;
  const double over = stretch->most - 1;
  const double under = 1 - stretch->least;
  if (std::max(over, under) <= stretch_worth_a_note) return;
  caller.note(fmt::format(
      "{}: its projection stretches lengths, which in map units are up to {:.1f}% {} than on the "
      "ground; for true ones, reproject it (as with gdalwarp -t_srs EPSG:4326)",
      map.name, 100 * std::max(over, under), over > under ? "longer" : "shorter"));
}

}  // namespace

Degrees degrees_of(const Map& map) {
  const Georeference& place = map.file.georeference.value();
  const Measures measures = measures_of(place, map.name);
  // Some systems count in grads, and the rest give a degree to 15 digits.
  const double exact = measures.unit / (std::numbers::pi / 180);
  const double scale = std::abs(exact - 1) < 1e-6 ? 1 : exact;
  return {place.centre_of({0, 0}).y * scale, place.transform[5] * scale, place.transform[1] * scale,
          measures.ellipsoid};
}

void measure(const Map& map, const Request& request, Rules& rules) {
  const auto& place = map.file.georeference;
  if (!place) return;
  if (!place->in_degrees && needs_metres(rules))
    rules.map_unit = measures_of(*place, map.name).unit;
  if (request.has_cell_size) return;
  if (place->in_degrees) return measure_degrees(map, request, rules);
  if (!place->has_right_angles()) {
    throw Failure(map.name,
                  "its cells are not rectangles; resample it (as with gdalwarp), or give " +
                      request.caller().option("cell-size"));
  }
  rules.cell_size = place->cell_size();
}

void weigh_lengths(const Map& map, const Request& request, const Rules& rules) {
  const Caller& caller = request.caller();
  const auto& place = map.file.georeference;
  if (request.has_cell_size) return;
  if (!place) {
    if (!needs_metres(rules)) return;
    caller.note(map.name + " is not georeferenced, so its cells are taken to be 1 m wide; see " +
                caller.option("cell-size"));
  } else if (place->in_degrees) {
    if (!request.wrap && !rules.wrap) weigh_span(map, caller);
  } else if (!place->system.empty()) {
    weigh_stretch(map, caller);
  } else if (!place->is_local && looks_like_degrees(*place, map.costs.view)) {
    caller.note(map.name + " has no coordinate system and looks like degrees; if it is, give " +
                caller.option("crs", "EPSG:4326") + " to measure it in metres");
  }
}

}  // namespace lowroad::job

#include "job/locating.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "graph/box.hpp"
#include "graph/words.hpp"
#include "io/geo/reprojecting.hpp"
#include "io/geo/systems.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {
namespace {

bool could_be_degrees(Point point) {
  return !is_finite_point(point) || (std::abs(point.x) <= 361 && std::abs(point.y) <= 91);
}

bool is_in_another_system(const FeatureFile& file, const Map& map, const Diagnostics& diagnostics) {
  const std::vector<Point>& points = file.features.points;
  const Georeference& grid = map.file.georeference.value();
  Georeference own{.system = file.features.system};
  if (file.frame == FeatureFile::Frame::map || own.system == grid.system) return false;
  if (own.system.empty()) {
    diagnostics.note(file.name + " has no coordinate system, so it is taken to be in that of " +
                     map.name);
    return false;
  }
  own.in_degrees = measures_of(own, file.name).in_degrees;
  // GeoJSON that names no system counts as degrees, whatever it holds.
  if (own.in_degrees && grid.is_local && grid.system.empty()) return false;
  if (own.in_degrees && !grid.in_degrees && !std::ranges::all_of(points, could_be_degrees)) {
    const auto strays = std::ranges::count_if(points, std::not_fn(could_be_degrees));
    if (2 * strays > std::ssize(points)) {
      diagnostics.warn(file.name,
                       "its coordinates are too large to be the degrees that it says, so "
                       "they are taken to be those of " +
                           map.name);
      return false;
    }
  }
  if (grid.system.empty()) {
    // Degrees would all fall in a corner of such a grid. GeoJSON says degrees when it does not
    // know.
    const bool is_json = mentions(ending_of(file.name), "json");
    if (own.in_degrees && !is_json &&
        !(could_be_degrees(grid.centre_of({0, 0})) &&
          could_be_degrees(grid.centre_of(box_of(map.costs.view).last)))) {
      throw Failure(file.name, "it is in degrees, but " + map.name +
                                   " is not, and has no coordinate system; name that with " +
                                   diagnostics.option("crs"));
    }
    diagnostics.note(map.name + " has no coordinate system, so " + file.name +
                     " is taken to be in its coordinates; if not, name the grid's with " +
                     diagnostics.option("crs"));
    return false;
  }
  return !may_share_system(own, grid);
}

/// Without the points that have no place. A line is cut at them.
Features finite_parts(Features all) {
  if (std::ranges::all_of(all.points, is_finite_point)) return all;
  Features kept;
  bool has_shell = false;
  for (const Figure& figure : all.figures) {
    kept.count = figure.feature + 1;
    if (figure.kind == Figure::Kind::shell) has_shell = false;
    std::vector<Point> run;
    const auto finish = [&] {
      if (!run.empty() && (figure.kind != Figure::Kind::hole || has_shell))
        kept.add(figure.kind, run);
      has_shell |= !run.empty() && figure.kind == Figure::Kind::shell;
      run.clear();
    };
    for (const Point point : all.points_of(figure)) {
      if (is_finite_point(point))
        run.push_back(point);
      else if (figure.kind == Figure::Kind::line)
        finish();
    }
    finish();
  }
  kept.count = all.count;
  return kept;
}

/// A projected shape that crosses longitude 180 comes out with a jump there.
void remove_jumps(Features& features) {
  for (const Figure& figure : features.figures) {
    const std::size_t start = figure.first + (figure.kind == Figure::Kind::hole ? 0 : 1);
    for (std::size_t at = std::max<std::size_t>(start, 1); at < figure.first + figure.size; ++at) {
      double& x = features.points[at].x;
      x -= 360 * std::round((x - features.points[at - 1].x) / 360);
    }
  }
}

/// Puts each figure at every turn of the globe where it meets the grid, or else at the nearest.
Features at_each_turn(const Features& given, const Georeference& place, const GridView& grid) {
  const double west = std::min(place.point_at(0, 0).x, place.point_at(grid.rows(), grid.cols()).x);
  const double east = std::max(place.point_at(0, 0).x, place.point_at(grid.rows(), grid.cols()).x);
  Features turned;
  for (std::size_t at = 0; at < given.figures.size(); at += given.with_holes(at).size()) {
    const Figure& figure = given.figures[at];
    const auto ends = std::ranges::minmax(given.points_of(figure), {}, &Point::x);
    const auto gap = [&](double turn) {
      return std::max({0.0, west - ends.max.x - turn, ends.min.x + turn - east});
    };
    constexpr std::array turns{0.0, 360.0, -360.0};
    const double nearest = *std::ranges::min_element(turns, {}, gap);
    turned.count = figure.feature + 1;
    for (const double turn : turns) {
      if (turn != nearest && (gap(turn) > 0 || figure.kind == Figure::Kind::point)) continue;
      const std::size_t first = turned.points.size();
      for (const Figure& ring : given.with_holes(at)) turned.add(ring.kind, given.points_of(ring));
      for (Point& point : std::span(turned.points).subspan(first)) point.x += turn;
    }
  }
  turned.count = given.count;
  return turned;
}

}  // namespace

Features located(const FeatureFile& file, const Map& map, const Diagnostics& diagnostics) {
  if (file.frame == FeatureFile::Frame::cells) return file.features;
  const auto& place = map.file.georeference;
  if (!place) {
    throw Failure(file.name, "it has coordinates, but " + map.name +
                                 " is not georeferenced; use a raster that is, or a table with the "
                                 "columns row,col");
  }
  const bool was_carried = is_in_another_system(file, map, diagnostics);
  Features features = finite_parts(
      was_carried ? reprojected(file.features, *place, map.costs.view, file.name) : file.features);
  if (place->in_degrees) {
    if (was_carried) remove_jumps(features);
    features = at_each_turn(features, *place, map.costs.view);
  }
  // The limit leaves room for arithmetic.
  for (Point& point : features.points) {
    point = place->position_of(
        {std::clamp(point.x, -1e100, 1e100), std::clamp(point.y, -1e100, 1e100)});
  }
  return finite_parts(std::move(features));
}

bool is_surely_placed(const FeatureFile& file, const Map& map) {
  if (file.frame == FeatureFile::Frame::cells) return true;
  const Georeference own{.system = file.features.system};
  if (own.system.empty() || map.file.georeference.value().system.empty()) return false;
  return !measures_of(own, file.name).in_degrees ||
         std::ranges::all_of(file.features.points, could_be_degrees);
}

std::string why_apart(const FeatureFile& file, const Map& map, const Diagnostics& diagnostics) {
  const std::vector<Point>& points = file.features.points;
  const GridView& view = map.costs.view;
  if (points.empty()) return "it has no coordinates";
  if (file.frame == FeatureFile::Frame::cells) {
    return map.name + " has " + shape_of(view) + " cells, counted from " + index_text(0) +
           (map.file.georeference ? "; for map coordinates, name the columns x,y" : "");
  }
  const Georeference& place = map.file.georeference.value();
  const Point first = points.front();
  const Georeference own{.system = file.features.system};
  const auto in = [](const Georeference& known) {
    return known.system.empty() ? "" : " in " + in_quotes(known.system_name());
  };
  std::string text = "its first point is (" + to_text(first.x) + ',' + to_text(first.y) + ')' +
                     in(own) + ", and " + map.name + " has " + place.extent_of(view) + in(place);
  if (place.system.empty() && !place.is_local && !own.system.empty())
    return text + "; name the grid's coordinate system with " + diagnostics.option("crs");
  if (place.cell_at({first.y, first.x}, view)) return text + "; its two coordinates may be swapped";
  if (own.system.empty() && !place.in_degrees && !place.is_local && could_be_degrees(first)) {
    return text + (file.frame == FeatureFile::Frame::map
                       ? "; if they are degrees, name the columns lon,lat"
                       : "; if they are degrees, say so (as with ogr2ogr -a_srs EPSG:4326)");
  }
  return text;
}

}  // namespace lowroad::job

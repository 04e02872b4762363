#include <algorithm>
#include <functional>
#include <vector>

#include "io/geo/globe_shapes.hpp"
#include "io/write/json_writer.hpp"
#include "io/write/layer_writers.hpp"
#include "io/write/route_lines.hpp"
#include "io/write/route_writers.hpp"

namespace lowroad {
namespace {

void write_property(JsonWriter& json, const Attribute& attribute, std::size_t index) {
  json.key(attribute.name);
  if (const auto* const numbers = std::get_if<0>(&attribute.values)) {
    // A GIS gives a column with no decimal point in it the type of whole numbers.
    return attribute.is_whole ? json.value((*numbers)[index]) : json.real((*numbers)[index]);
  }
  const std::string& text = std::get<1>(attribute.values)[index];
  if (text.empty()) return json.null();
  attribute.is_whole ? json.digits(text) : json.value(text);
}

void write_positions(JsonWriter& json, const Features& features, const Figure& figure,
                     WritingProgress& progress) {
  json.begin_array();
  for (const Point& point : features.points_of(figure)) {
    progress.come_to(static_cast<std::size_t>(&point - features.points.data()));
    json.begin_array();
    json.value(point.x);
    json.value(point.y);
    if (features.has_heights) json.value(point.z);
    json.end_array();
  }
  json.end_array();
}

/// `figures` are all lines, or all rings. Rings always make a MultiPolygon.
void write_geometry(JsonWriter& json, const Features& features, std::span<const Figure> figures,
                    bool is_multiple, WritingProgress& progress) {
  if (figures.empty()) return json.null();
  const bool has_rings = figures[0].kind != Figure::Kind::line;
  const int levels = has_rings ? 2 : is_multiple ? 1 : 0;
  json.begin_object();
  json.member("type", has_rings ? "MultiPolygon" : is_multiple ? "MultiLineString" : "LineString");
  json.key("coordinates");
  for (int level = 0; level < levels; ++level) json.begin_array();
  for (const Figure& figure : figures) {
    if (figure.kind == Figure::Kind::shell && &figure != figures.data()) {
      json.end_array();
      json.begin_array();
    }
    write_positions(json, features, figure, progress);
  }
  for (int level = 0; level < levels; ++level) json.end_array();
  json.end_object();
}

/// With no `name`, a GIS names the layer after its file.
void write_collection(Output& output, std::optional<std::string_view> name,
                      const Features& features,
                      const std::function<void(JsonWriter&, std::size_t)>& write_properties) {
  const bool has_parts =
      std::ranges::adjacent_find(features.figures, {}, &Figure::feature) != features.figures.end();
  NumberText text(output);
  JsonWriter json(text);
  json.begin_object();
  json.member("type", "FeatureCollection");
  if (name) json.member("name", name);
  json.key("features").begin_array();
  WritingProgress progress(output.progress(), features.points.size());
  for (std::size_t index = 0; index < features.count; ++index) {
    JsonWriter feature = json.next_line();
    feature.begin_object();
    feature.member("type", "Feature");
    feature.key("properties").begin_object();
    write_properties(feature, index);
    feature.end_object();
    write_geometry(feature.key("geometry"), features, figures_of(features, index), has_parts,
                   progress);
    feature.end_object();
  }
  text << "\n";
  json.end_array();
  json.end_object();
  text.end_line();
}

}  // namespace

void write_geojson(Output& output, const Layer& layer) {
  write_collection(output, layer.name, layer.features, [&](JsonWriter& json, std::size_t index) {
    for (const Attribute& attribute : layer.attributes) write_property(json, attribute, index);
  });
}

void write_route_geojson(Output& output, const SolvedRoute& solved) {
  const Georeference place = place_or_cells(solved.georeference);
  Features route{.count = 1, .has_heights = solved.rules.elevation.has_value()};
  for (const std::vector<Point>& line :
       lines_of(solved.route.cells, solved.waypoints, girth_of(solved.grid, solved.rules), place,
                solved.style.waypoints_only))
    route.add(Figure::Kind::line, line);
  if (!place.system.empty() || place.in_degrees) route = on_globe(route, place, output.name());
  write_collection(output, std::nullopt, route, [&](JsonWriter& json, std::size_t /*index*/) {
    json.member("total", solved.route.total);
    json.member("cells", solved.route.cells.size());
    write_route_facts(json, solved);
  });
}

}  // namespace lowroad

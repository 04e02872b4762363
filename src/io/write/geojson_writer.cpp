#include <rapidjson/writer.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "graph/words.hpp"
#include "io/geo/globe_shapes.hpp"
#include "io/write/layer_writers.hpp"
#include "io/write/number_text.hpp"
#include "io/write/route_lines.hpp"
#include "io/write/route_writers.hpp"

namespace lowroad {
namespace {

/// RapidJSON 1.1's own buffer does arithmetic on a null pointer.
struct JsonSink {
  using Ch = char;
  void Put(char letter) { json += letter; }  // NOLINT(readability-identifier-naming)
  void Flush() {}                            // NOLINT(readability-identifier-naming)
  std::string json;
};

std::string json_string(std::string_view text) {
  JsonSink sink;
  rapidjson::Writer<JsonSink>(sink).String(text.data(),
                                           static_cast<rapidjson::SizeType>(text.size()));
  return std::move(sink.json);
}

std::string json_value(const Attribute& attribute, std::size_t index) {
  if (const auto* const texts = std::get_if<1>(&attribute.values)) {
    const std::string& text = (*texts)[index];
    return text.empty() ? "null" : attribute.is_whole ? text : json_string(text);
  }
  const double number = std::get<0>(attribute.values)[index];
  if (!std::isfinite(number)) return "null";
  // A GIS gives a column with no decimal point in it the type of whole numbers.
  const std::string text = to_text(number);
  return attribute.is_whole || text.find_first_of(".e") != std::string::npos ? text : text + ".0";
}

/// `figures` are all lines, or all rings. Rings always make a MultiPolygon.
void write_json_geometry(NumberText& text, const Features& features,
                         std::span<const Figure> figures, bool is_multiple) {
  if (figures.empty()) {
    text << "null";
    return;
  }
  const bool has_rings = figures[0].kind != Figure::Kind::line;
  text << R"({"type":")"
       << (has_rings     ? R"(MultiPolygon","coordinates":[[)"
           : is_multiple ? R"(MultiLineString","coordinates":[)"
                         : R"(LineString","coordinates":)");
  for (const Figure& figure : figures) {
    if (&figure != figures.data()) text << (figure.kind == Figure::Kind::shell ? "],[" : ",");
    std::string_view opening = "[[";
    for (const Point point : features.points_of(figure)) {
      text << opening << point.x << "," << point.y;
      if (features.has_heights) text << "," << point.z;
      opening = "],[";
    }
    text << "]]";
  }
  text << (has_rings ? "]]}" : is_multiple ? "]}" : "}");
}

}  // namespace

void write_geojson(Output& output, const Layer& layer) {
  const Features& features = layer.features;
  const bool has_parts =
      std::ranges::adjacent_find(features.figures, {}, &Figure::feature) != features.figures.end();
  output.write(R"({"type":"FeatureCollection","name":)" + json_string(layer.name) +
               R"(,"features":[)");
  NumberText text(output);
  for (std::size_t index = 0; index < features.count; ++index) {
    std::string properties;
    for (const Attribute& attribute : layer.attributes) {
      properties.append(properties.empty() ? "" : ",").append(json_string(attribute.name));
      properties.append(":").append(json_value(attribute, index));
    }
    output.write(index > 0 ? ",\n" : "\n");
    output.write(R"({"type":"Feature","properties":{)" + properties + R"(},"geometry":)");
    write_json_geometry(text, features, figures_of(features, index), has_parts);
    text << "}";
    text.flush();
  }
  output.write("\n]}\n");
}

void write_route_geojson(Output& output, const SolvedRoute& solved) {
  const Georeference place = place_or_cells(solved.georeference);
  Features route{.count = 1, .has_heights = solved.rules.elevation.has_value()};
  for (const std::vector<Point>& line : lines_of(solved.route.cells, solved.waypoints, solved.grid,
                                                 place, solved.style.waypoints_only))
    route.add(Figure::Kind::line, line);
  if (!place.system.empty() || place.in_degrees) route = on_globe(route, place, output.name());
  output.write(
      R"({"type":"FeatureCollection","features":[{"type":"Feature","properties":{"total":)" +
      to_text(solved.route.total) + R"(,"cells":)" + std::to_string(solved.route.cells.size()) +
      facts_as_json(solved) + R"(},"geometry":)");
  NumberText text(output);
  write_json_geometry(text, route, route.figures, route.figures.size() > 1);
  text << "}]}\n";
  text.flush();
}

}  // namespace lowroad

#include <cmath>

#include "base/format.hpp"
#include "graph/words.hpp"
#include "io/write/layer_writers.hpp"

namespace lowroad {
namespace {

/// Empty for a null.
std::string xml_value(const Attribute& attribute, std::size_t index) {
  if (const auto* const numbers = std::get_if<0>(&attribute.values))
    return std::isfinite((*numbers)[index]) ? to_text((*numbers)[index]) : "";
  std::string xml;
  for (const char letter : std::get<1>(attribute.values)[index]) {
    switch (letter) {
      case '&': xml += "&amp;"; break;
      case '<': xml += "&lt;"; break;
      case '>': xml += "&gt;"; break;
      case '\r': xml += "&#13;"; break;
      default: xml += letter;
    }
  }
  return xml;
}

void write_gpx_segment(Output& output, const Features& features, const Figure& figure,
                       WritingProgress& progress) {
  constexpr double last_longitude = 179.999999999;  // The schema leaves out 180 itself.
  output.write("  <trkseg>\n");
  for (const Point& point : features.points_of(figure)) {
    progress.come_to(static_cast<std::size_t>(&point - features.points.data()));
    output.write(formatted("    <trkpt lat=\"{:.9f}\" lon=\"{:.9f}\">{}</trkpt>\n", point.y,
                           std::min(point.x, last_longitude),
                           features.has_heights ? formatted("<ele>{:.6f}</ele>", point.z) : ""));
  }
  output.write("  </trkseg>\n");
}

}  // namespace

void write_gpx(Output& output, const Layer& layer) {
  output.write(R"(<?xml version="1.0" encoding="UTF-8"?>
<gpx version="1.1" creator="lowroad" xmlns="http://www.topografix.com/GPX/1/1" xmlns:ogr="http://osgeo.org/gdal">
)");
  WritingProgress progress(output.progress(), layer.features.points.size());
  for (std::size_t index = 0; index < layer.features.count; ++index) {
    std::string name;
    std::string extensions;
    for (const Attribute& attribute : layer.attributes) {
      const std::string value = xml_value(attribute, index);
      if (attribute.name == "name")
        name = value;
      else if (!value.empty())
        extensions += formatted("    <ogr:{0}>{1}</ogr:{0}>\n", attribute.name, value);
    }
    output.write(formatted("<trk>\n  <name>{}</name>\n  <extensions>\n{}  </extensions>\n", name,
                           extensions));
    for (const Figure& figure : figures_of(layer.features, index))
      write_gpx_segment(output, layer.features, figure, progress);
    output.write("</trk>\n");
  }
  output.write("</gpx>\n");
}

}  // namespace lowroad

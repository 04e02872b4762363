#include "job/results/vector_output.hpp"

#include <cmath>

#include "graph/words.hpp"
#include "io/gdal/library.hpp"
#include "io/gdal/vectors.hpp"
#include "io/geo/reprojecting.hpp"
#include "io/geo/systems.hpp"
#include "job/results/sidecars.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {
namespace {

bool is_always_in_degrees(const std::string& format) { return format == "kml" || format == "gpx"; }

void put_on_globe(Features& features, const std::string& file) {
  features.points = carried(std::move(features.points), {.system = features.system},
                            {.system = std::string(wgs84)}, file);
  features.system = wgs84;
  for (Point& point : features.points) {
    if (std::isinf(point.x))
      throw Failure(file, "part of the result has no longitude and latitude; write .gpkg");
    point.x = std::remainder(point.x, 360);
  }
}

/// Devices and globes list features by this.
Attribute names_of(const Layer& layer) {
  std::vector<std::string> names(layer.features.count);
  for (const Attribute& attribute : layer.attributes) {
    if (!is_one_of(attribute.name, {"from", "to", "id", "low", "high"})) continue;
    for (std::size_t at = 0; at < names.size(); ++at) {
      const auto* const numbers = std::get_if<0>(&attribute.values);
      const std::string text =
          numbers != nullptr ? to_text((*numbers)[at]) : std::get<1>(attribute.values)[at];
      names[at].append(names[at].empty() || text.empty() ? "" : " to ").append(text);
    }
  }
  std::ranges::replace(names, std::string(), layer.name);
  return {"name", std::move(names)};
}

}  // namespace

void weigh_vector_format(const std::string& format, const Map& map, const Caller& caller) {
  const auto& place = map.file.georeference;
  if (place && !place->system.empty()) {
    if (format == "geojson" && place->system != wgs84)
      gdal::require(map.name, "finding longitudes and latitudes for GeoJSON");
  } else if (is_always_in_degrees(format)) {
    throw Failure(map.name, "it has no coordinate system, and ." + format +
                                " holds only longitudes and latitudes; " +
                                (place ? "name one with " + caller.option("crs") + ", or " : "") +
                                "write .gpkg");
  } else if (format == "geojson" && (!place || !place->in_degrees)) {
    caller.note(map.name + " has no known coordinate system, so the GeoJSON is in " +
                (place ? "its own coordinates" : "columns and rows") +
                ", not longitude and latitude");
  }
}

VectorOutput::VectorOutput(Outputs& outputs, const std::string& path, std::string format,
                           const Caller& caller)
    : outputs_(outputs), output_(outputs.open(path)), format_(std::move(format)), caller_(caller) {
  if (format_ == "shp" && (!output_.is_file() || ending_of(path) != ".shp")) {
    throw Failure(name(),
                  "a shapefile is several files, so give " + caller.option("output", "NAME.shp"));
  }
  gdal::require(name(), "writing ." + format_, gdal::Use::vectors);
}

std::string VectorOutput::beside(const std::string& ending) const {
  return with_ending(name(), ending);
}

void VectorOutput::place_like(const Map& map) {
  map_ = &map;
  weigh_vector_format(format_, map, caller_);
  if (format_ == "gpkg" && output_.is_file()) note_if_left_over(name() + "-wal", caller_);
  if (format_ != "shp") return;
  for (const char* const index : {".qix", ".sbn"}) note_if_left_over(beside(index), caller_);
  if (!map.file.georeference || map.file.georeference->system.empty())
    note_if_left_over(beside(".prj"), caller_);
}

void VectorOutput::write(Layer layer) {
  const auto& place = map_->file.georeference;
  if (place && !place->system.empty() && !place->in_degrees &&
      (is_always_in_degrees(format_) || format_ == "geojson"))
    layer.features = with_short_edges(layer.features, *place, name());
  if (is_always_in_degrees(format_)) {
    put_on_globe(layer.features, name());
    layer.attributes.insert(layer.attributes.begin(), names_of(layer));
  }
  gdal::write_vectors(name(), format_, layer,
                      [&](const std::string& ending, std::string_view bytes) {
                        if (ending == '.' + format_)
                          output_.write(bytes);
                        else if (format_ == "shp" && !is_companion(beside(ending), map_->file))
                          outputs_.open(beside(ending)).write(bytes);
                      });
}

}  // namespace lowroad::job

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "io/gdal/geometry.hpp"
#include "io/gdal/library.hpp"
#include "io/gdal/vectors.hpp"
#include "platform/files/output.hpp"

namespace lowroad::gdal {
namespace {

constexpr std::size_t longest_in_shapefile = 254;

struct VectorFormat {
  Text driver;
  std::vector<std::string> dataset_options = {};
  std::vector<std::string> layer_options = {};
};

VectorFormat vector_format(const std::string& format, bool has_system) {
  if (format == "gpkg") return {"GPKG"};
  if (format == "shp") return {"ESRI Shapefile", {}, {"ENCODING=UTF-8"}};
  if (format == "kml") return {"KML"};
  if (format == "gpx") return {"GPX", {"GPX_USE_EXTENSIONS=YES"}, {"FORCE_GPX_TRACK=YES"}};
  if (!has_system) return {"GeoJSON"};
  return {"GeoJSON", {}, {"RFC7946=YES", "COORDINATE_PRECISION=9"}};
}

unsigned geometry_type_of(const Layer& layer) {
  if (layer.has_polygons) return wkb::polygons;
  const auto& figures = layer.features.figures;
  const bool has_parts = std::ranges::adjacent_find(figures, {}, &Figure::feature) != figures.end();
  return has_parts ? wkb::lines : wkb::line;
}

void set_value(const Session& gdal, Handle feature, int field, const Attribute& attribute,
               std::size_t index) {
  if (const auto* const numbers = std::get_if<std::vector<double>>(&attribute.values)) {
    if (std::isfinite((*numbers)[index]))
      gdal->OGR_F_SetFieldDouble(feature, field, (*numbers)[index]);
  } else if (const std::string& text = std::get<1>(attribute.values)[index]; !text.empty()) {
    gdal->OGR_F_SetFieldString(feature, field, text.c_str());
  }
}

bool fill_layer(const Session& gdal, Handle target, const Layer& layer) {
  std::vector<int> fields;
  for (const Attribute& attribute : layer.attributes) {
    const int type = attribute.is_whole              ? long_field
                     : attribute.values.index() == 0 ? real_field
                                                     : text_field;
    const Owned field(gdal->OGR_Fld_Create(attribute.name.c_str(), type), {gdal->OGR_Fld_Destroy});
    if (gdal->OGR_L_CreateField(target, field.get(), 1) != 0) return false;
    fields.push_back(
        gdal->OGR_FD_GetFieldIndex(gdal->OGR_L_GetLayerDefn(target), attribute.name.c_str()));
  }
  const Features& features = layer.features;
  const unsigned type = geometry_type_of(layer);
  gdal->OGR_L_StartTransaction(target);
  for (std::size_t index = 0, end = 0; index < features.count; ++index) {
    const Owned feature(gdal->OGR_F_Create(gdal->OGR_L_GetLayerDefn(target)),
                        {gdal->OGR_F_Destroy});
    for (std::size_t at = 0; at < fields.size(); ++at)
      set_value(gdal, feature.get(), fields[at], layer.attributes[at], index);
    const std::size_t first = end;
    while (end < features.figures.size() && features.figures[end].feature == index) ++end;
    if (end > first) {
      Owned shape = type == wkb::line ? single_geometry(gdal, features, first)
                                      : joined_geometry(gdal, type, features, first, end);
      gdal->OGR_F_SetGeometryDirectly(feature.get(), shape.release());
    }
    if (gdal->OGR_L_CreateFeature(target, feature.get()) != 0) return false;
  }
  return gdal->OGR_L_CommitTransaction(target) == 0;
}

// GDAL would cut them short.
void require_short_texts(const std::string& file, const Layer& layer) {
  for (const Attribute& attribute : layer.attributes) {
    if (attribute.values.index() == 0) continue;
    for (const std::string& text : std::get<1>(attribute.values)) {
      if (text.size() <= longest_in_shapefile) continue;
      throw Failure(file, "a shapefile holds 254 bytes of text, and the id " + in_quotes(text) +
                              " is longer; write .gpkg");
    }
  }
}

}  // namespace

void write_vectors(const std::string& file, const std::string& format, const Layer& layer,
                   const FileSink& take) {
  const Session gdal(require(file, "writing a vector file", Use::vectors));
  if (format == "shp") require_short_texts(file, layer);
  const Owned system = system_from(gdal, layer.features.system);
  const VectorFormat way = vector_format(format, system != nullptr);
  // In memory, so that the files can appear together and whole.
  const MemoryFolder folder(*gdal);
  Owned dataset = create_dataset(gdal, way.driver, folder.path_of(layer.name + '.' + format), 0, 0,
                                 unknown_type, way.dataset_options);
  const unsigned type =
      geometry_type_of(layer) | (layer.features.has_heights ? wkb::with_heights : 0);
  const Handle target =
      dataset ? gdal->GDALDatasetCreateLayer(dataset.get(), layer.name.c_str(), system.get(), type,
                                             as_list(way.layer_options).data())
              : nullptr;
  const bool is_filled = target != nullptr && fill_layer(gdal, target, layer);
  dataset.reset();
  if (!is_filled || gdal.has_failed())
    throw Failure(file, escaped(gdal.last_error("this GDAL cannot write the format")));
  for (const std::string& name : taken_list(gdal, gdal->VSIReadDir(folder.path().c_str())))
    take(ending_of(name), folder.bytes_of(name));
}

}  // namespace lowroad::gdal

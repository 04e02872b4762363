#include <algorithm>
#include <array>
#include <cmath>

#include "base/failure.hpp"
#include "io/gdal/geometry.hpp"
#include "io/gdal/library.hpp"
#include "io/gdal/vectors.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::gdal {
namespace {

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

bool fill_layer(const Session& gdal, Handle target, const Layer& layer,
                const ShareWritten& report) {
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
  WritingProgress progress(report, features.count);
  for (std::size_t index = 0, end = 0; index < features.count; ++index) {
    progress.come_to(index);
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

bool add_layer(const Session& gdal, Handle dataset, const Layer& layer,
               const std::vector<std::string>& options, const ShareWritten& report) {
  if (dataset == nullptr) return false;
  const Owned system = system_from(gdal, layer.features.system);
  const unsigned type =
      geometry_type_of(layer) | (layer.features.has_heights ? wkb::with_heights : 0);
  const Handle target = gdal->GDALDatasetCreateLayer(dataset, layer.name.c_str(), system.get(),
                                                     type, as_list(options).data());
  return target != nullptr && fill_layer(gdal, target, layer, report);
}

Owned open_geopackage(const Session& gdal, const std::string& path, unsigned flags) {
  const std::array<Text, 2> only{"GPKG", nullptr};
  Handle dataset = gdal->GDALOpenEx(path.c_str(), flags, only.data(), nullptr, nullptr);
  // GDAL knows a version newer than its own only by the file's ending, which a draft lacks.
  if (dataset == nullptr && ending_of(path) != ".gpkg")
    dataset = gdal->GDALOpenEx(("GPKG:" + path).c_str(), flags, only.data(), nullptr, nullptr);
  return dataset_of(gdal, dataset);
}

}  // namespace

void write_vectors(const Output& output, const std::string& format, const Layer& layer,
                   const FileSink& take) {
  const Session gdal(require(output.name(), "writing a vector file", Use::vectors));
  // Before release 3.7, GDAL would test each ring against every other to tell which are holes.
  const Setting as_wound(*gdal, "SHAPE_REWIND_ON_WRITE", "NO");
  const bool is_shapefile = format == "shp";
  const Text driver = is_shapefile ? "ESRI Shapefile" : format == "kml" ? "KML" : "GPKG";
  std::vector<std::string> options;
  if (is_shapefile) options.emplace_back("ENCODING=UTF-8");
  // In memory, so that no file appears until all are whole.
  const MemoryFolder folder(*gdal);
  Owned dataset = create_dataset(gdal, driver, folder.path_of(layer.name + '.' + format));
  const bool is_filled = add_layer(gdal, dataset.get(), layer, options, output.progress());
  dataset.reset();
  if (!is_filled || gdal.has_failed())
    throw Failure(output.name(), escaped(gdal.last_error("this GDAL cannot write the format")));
  for (const std::string& name : taken_list(gdal, gdal->VSIReadDir(folder.path().c_str())))
    take(ending_of(name), folder.bytes_of(name));
}

GeoPackageTable table_in_geopackage(const std::string& path, const std::string& name,
                                    bool may_recover) {
  const Session gdal(require(path, "writing a vector file", Use::vectors));
  const Owned dataset =
      open_geopackage(gdal, full_path(path), as_vector | as_raster | (may_recover ? to_update : 0));
  if (!dataset) return {.is_readable = false};
  GeoPackageTable table;
  if (const Handle layer = gdal->GDALDatasetGetLayerByName(dataset.get(), name.c_str())) {
    const Handle fields = gdal->OGR_L_GetLayerDefn(layer);
    table.fields.emplace();
    for (int at = 0; at < gdal->OGR_FD_GetFieldCount(fields); ++at)
      table.fields->emplace_back(gdal->OGR_Fld_GetNameRef(gdal->OGR_FD_GetFieldDefn(fields, at)));
  }
  return table;
}

std::optional<std::string> put_in_geopackage(Output& output, const Layer& layer) {
  const std::string draft = output.draft_path();
  const Session gdal(require(draft, "writing a vector file", Use::vectors));
  // A draft may have no name: SQLite's own calls could not open it, nor put other files beside it.
  const Setting through_gdal(*gdal, "SQLITE_USE_OGR_VFS", "YES");
  const Setting no_journal(*gdal, "OGR_SQLITE_JOURNAL", "MEMORY");
  const Setting no_index_file(*gdal, "OGR_GPKG_ALLOW_THREADED_RTREE", "NO");
  Owned dataset = open_geopackage(gdal, draft, as_vector | to_update);
  gdal->CPLErrorReset();  // It may complain of other layers.
  const bool is_filled =
      add_layer(gdal, dataset.get(), layer, {"OVERWRITE=YES"}, output.progress());
  dataset.reset();
  if (is_filled && !gdal.has_failed()) return std::nullopt;
  return escaped(gdal.last_error("GDAL cannot change it"));
}

}  // namespace lowroad::gdal

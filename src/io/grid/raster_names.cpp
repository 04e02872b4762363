#include "io/grid/raster_names.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "platform/files/output.hpp"
#include "platform/files/paths.hpp"

namespace lowroad {
namespace {

bool ends_in_one_of(const std::string& file, std::initializer_list<std::string_view> endings) {
  return std::ranges::find(endings, ending_of(file)) != endings.end();
}

}  // namespace

std::optional<std::string> file_beside(const std::string& file, std::string ending) {
  for (const bool in_capitals : {false, true}) {
    for (char& letter : ending)
      letter = in_capitals && is_letter(letter) ? static_cast<char>(lower(letter) - 'a' + 'A')
                                                : lower(letter);
    const std::string path = with_ending(file, ending);
    if (path != file && is_file(path)) return path;
  }
  return std::nullopt;
}

bool is_raster_folder(const std::string& path) {
  return std::ranges::any_of(std::initializer_list<const char*>{"hdr.adf", "HDR.ADF", ".zgroup",
                                                                ".zarray", "zarr.json", "attrib"},
                             [&](const char* name) { return is_there(joined(path, name)); });
}

bool is_named_as_text(const std::string& file) {
  return ends_in_one_of(file, {".txt", ".csv", ".tsv", ".json", ".md", ".xyz"});
}

bool is_named_for_gdal(const std::string& file) {
  const bool has_no_header = ends_in_one_of(file, {".ace2", ".arg", ".bil", ".bip", ".bsq", ".flt",
                                                   ".gri", ".hgt", ".img", ".rst", ".sdat"});
  const bool starts_as_text =
      ends_in_one_of(file, {".cal", ".cub", ".dem", ".ers", ".fits", ".grd", ".gxf", ".hdr", ".isg",
                            ".lbl", ".mpl", ".mpr", ".mrf", ".pdf", ".xpm", ".zmap"});
  return has_no_header || starts_as_text ||
         ends_in_one_of(file, {".hfz", ".kmz", ".rda", ".sg-grd-z"});
}

bool is_named_for_vectors(const std::string& file) {
  return is_named_for_either(file) ||
         ends_in_one_of(file, {".dxf", ".fgb", ".gdb", ".geojson", ".geojsonl", ".gml", ".gpx",
                               ".kml", ".mif", ".parquet", ".shp", ".topojson", ".zip"});
}

bool is_named_for_either(const std::string& file) {
  return ends_in_one_of(file, {".gpkg", ".kmz", ".sqlite"});
}

std::optional<std::string> raw_header_of(const std::string& file) {
  // GDAL would take grid.csv for the cells of a grid.hdr that belongs to grid.bil.
  if (is_named_as_text(file)) return std::nullopt;
  for (const char* const ending : {".hdr", ".rdc", ".ers", ".lbl", ".aux"}) {
    if (auto header = file_beside(file, ending)) return header;
  }
  for (const char* const ending : {".hdr", ".ers", ".rsc", ".xml"}) {
    if (auto header = file_beside(file + ".x", ending)) return header;
  }
  return ending_of(file) == ".gri" ? file_beside(file, ".grd") : std::nullopt;
}

}  // namespace lowroad

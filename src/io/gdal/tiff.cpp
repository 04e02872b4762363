#include "io/gdal/tiff.hpp"

#include "base/failure.hpp"
#include "io/gdal/library.hpp"
#include "io/gdal/objects.hpp"

namespace lowroad {

using gdal::Session;

TiffHeader geotiff_header(const std::string& file, const TiffTiles& tiles, const GridLabels& labels,
                          bool compressed) {
  const Session gdal(gdal::require(file, "writing a GeoTIFF"));
  const gdal::Setting no_sidecar(*gdal, "GDAL_PAM_ENABLED", "NO");
  const gdal::Setting no_guess(*gdal, "CHECK_DISK_FREE_SPACE", "NO");  // It asks the wrong disk.
  const GridView& grid = tiles.grid();
  // This leaves room under 2^32 for the header, and for tiles that grow when they are compressed.
  const bool is_big = std::uint64_t{tiles.count()} * tiles.bytes_each() > 4'000'000'000;
  std::vector<std::string> options{"TILED=YES",
                                   "BLOCKXSIZE=" + std::to_string(tiles.sides().col),
                                   "BLOCKYSIZE=" + std::to_string(tiles.sides().row),
                                   "SPARSE_OK=TRUE",
                                   "ENDIANNESS=NATIVE",
                                   is_big ? "BIGTIFF=YES" : "BIGTIFF=NO"};
  if (compressed) {
    options.insert(options.end(), {"COMPRESS=DEFLATE",
                                   grid.type() >= CostType::f32 ? "PREDICTOR=3" : "PREDICTOR=1"});
  }
  const gdal::MemoryFolder folder(*gdal);
  gdal::Owned dataset = create_dataset(gdal, "GTiff", folder.path_of("grid.tif"), grid.rows(),
                                       grid.cols(), type_of(gdal, grid.type()), options);
  std::optional<TiffHeader> header;
  if (dataset) {
    if (labels.georeference) place(gdal, dataset.get(), *labels.georeference);
    const gdal::Handle band = gdal->GDALGetRasterBand(dataset.get(), 1);
    if (labels.nodata) gdal->GDALSetRasterNoDataValue(band, *labels.nodata);
    if (!labels.unit.empty()) gdal->GDALSetRasterUnitType(band, labels.unit.c_str());
    dataset.reset();
    header = TiffHeader::of(std::string(folder.bytes_of("grid.tif")), tiles.count());
  }
  if (!header || gdal.has_failed())
    throw Failure(file, "cannot write it: " + gdal.last_error("GDAL gives no cause"));
  return *std::move(header);
}

// A trial shows what GDAL would put beside the file.
std::string tiff_sidecar_for(const std::string& file, const std::string& system) {
  const Session gdal(gdal::require(file, "writing a GeoTIFF"));
  const gdal::Setting with_sidecar(*gdal, "GDAL_PAM_ENABLED", "YES");
  const gdal::MemoryFolder folder(*gdal);
  gdal::Owned trial =
      create_dataset(gdal, "GTiff", folder.path_of("trial.tif"), 1, 1, gdal::byte_type);
  if (!trial) throw Failure(file, gdal.last_error("GDAL cannot start it"));
  if (const gdal::Owned known = system_from(gdal, system))
    gdal->GDALSetSpatialRef(trial.get(), known.get());
  trial.reset();
  return std::string(folder.bytes_of("trial.tif.aux.xml"));
}

}  // namespace lowroad

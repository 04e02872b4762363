#pragma once

#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <string>

#include "io/geo/plugin_interface.hpp"

namespace lowroad::gdal {

/// Keeps `text` until the thread's next call, for the other side to read.
inline const char* kept(std::string text) {
  thread_local std::string held;
  held = std::move(text);
  return held.c_str();
}

/// GDAL's last error, or else `otherwise`.
inline const char* last_error(const char* otherwise) {
  const char* const message = CPLGetLastErrorMsg();
  return kept(*message != '\0' ? message : otherwise);
}

/// Makes the block cache at least this large, if the process is lowroad's own.
void grow_cache(GIntBig bytes);

GDALDataType gdal_type(int cost_type);

/// Reads WKT or a `.prj` file's text, with x as the first axis.
bool import_system(const char* text, OGRSpatialReference& system);

/// `transform` may be null, and `system` empty.
void place(GDALDataset& dataset, const double* transform, const char* system);

/// What changes along a row, and then down a column.
enum class Axes : std::uint8_t { other, lon_lat, lat_lon };

/// `path` is the file that holds the band.
Axes netcdf_axes(GDALRasterBand& band, const std::string& path);

/// What lies behind a raster, through any virtual ones.
struct Sources {
  CPLStringList files;
  /// Why one of them cannot be trusted; empty if all can.
  std::string fault;
  /// Set if one may have been misread.
  const char* doubt = nullptr;
  bool has_spare_bytes = false;
};

Sources sources_of(GDALDataset& dataset);
/// Adds to `found` any reason not to trust this one raster's cells.
void check_cells(GDALDataset& dataset, Sources& found);
/// The same for the band that `node` describes, whose cells are in the file at `path`.
void check_virtual_raw_cells(GDALDataset& dataset, const CPLXMLNode* node, const std::string& path,
                             Sources& found);

const char* open(const LowroadSource* source, LowroadRaster* raster);
const char* read(const LowroadRaster* raster, bool mask, int top, int rows, void* cells);
void close(LowroadRaster* raster);
const char* write_tiff(const LowroadTiff* tiff);
const char* to_tiff_sidecar(const char* system, const char** xml);
const char* to_prj(const char* system, const char** prj);
bool same_system(const char* a, const char* b);
const char* describe_system(const char* text, bool is_name, LowroadSystem* system);
const char* carry(const char* from, const char* to, std::size_t count, double* x, double* y);
const char* resample(const LowroadLayer* from, const LowroadLayer* to);

}  // namespace lowroad::gdal

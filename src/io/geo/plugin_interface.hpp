#pragma once

// What lowroad and its GDAL plug-in know of each other. Loading GDAL takes about 65 ms, so it
// stays in a module that is opened on demand. Only plain C types cross, since the two sides have
// separate C++ runtimes. A function that returns text gives null on success, or else the cause; all
// text lasts until the thread's next call.

#include <cstddef>
#include <cstdint>

extern "C" {

struct LowroadSource {
  const char* path;  ///< If null, the raster is the `size` bytes at `bytes`.
  const void* bytes;
  std::size_t size;
  std::int32_t layer;  ///< Counted from 1; 0 for the file as it opens.
  const char* slice;   ///< Such as ":0", for a Zarr layer of more than two dimensions; else empty.
  std::int32_t band;   ///< If it has fewer, only `is_known`, `bands` and `layers` are filled in.
  bool only_sidecar;   ///< Whether to read just the `.aux.xml` beside `path`.
};

struct LowroadRaster {
  void* dataset;
  bool is_known;         ///< Whether a driver claims the file, even if it then fails.
  bool has_spare_bytes;  ///< Whether a raw file is longer than its header says.
  std::int32_t rows;
  std::int32_t cols;
  std::int32_t bands;
  std::int32_t type;  ///< A `CostType`.
  bool has_nodata;
  bool has_mask;
  bool has_transform;
  bool in_degrees;
  double nodata;
  double scale;
  double offset;
  double transform[6];
  const char* doubt;  ///< Why it may have been misread; usually null.
  const char* unit;   ///< Of the values; null or empty if unknown.
  const char* driver;
  const char* driver_code;    ///< Such as "GTiff".
  const char* system;         ///< WKT; empty if unknown.
  const char* const* files;   ///< Every file and folder that it uses, then null.
  const char* const* layers;  ///< The names of its variables, tables or pages, then null.
};

struct LowroadTiff {
  std::int32_t rows;
  std::int32_t cols;
  std::int32_t type;        ///< A `CostType`.
  const double* nodata;     ///< May be null.
  const double* transform;  ///< May be null.
  const char* system;
  void* context;
  const void* (*row)(void* context, std::int32_t row);
  bool (*write)(void* context, const void* bytes, std::size_t size);
};

struct LowroadSystem {
  const char* wkt;
  bool in_degrees;
  bool is_projected;
  double unit;  ///< In metres, or for a system in degrees, in radians.
  double radius;
  double inverse_flattening;  ///< 0 for a sphere.
};

/// Doubles row after row, with NaN for nodata.
struct LowroadLayer {
  std::int32_t rows;
  std::int32_t cols;
  const double* transform;
  const char* system;
  double* cells;
};

struct LowroadGdal {
  /// Call `close` even if it fails.
  const char* (*open)(const LowroadSource* source, LowroadRaster* raster);
  /// Reads whole rows of the band, or of its mask, which has a byte for each cell and 0 for a wall.
  const char* (*read)(const LowroadRaster* raster, bool mask, int top, int rows, void* cells);
  void (*close)(LowroadRaster* raster);
  const char* (*write_tiff)(const LowroadTiff* tiff);
  /// The `.aux.xml` that a GeoTIFF in `system` needs; empty if its own keys can hold that.
  const char* (*to_tiff_sidecar)(const char* system, const char** xml);
  /// `system` as a `.prj` file has it.
  const char* (*to_prj)(const char* system, const char** prj);
  /// False only if both are known and they differ.
  bool (*same_system)(const char* a, const char* b);
  /// `text` is a system as rasters have it, or if `is_name`, anything that GDAL's tools take.
  const char* (*describe_system)(const char* text, bool is_name, LowroadSystem* system);
  /// Turns coordinates in one system into another's, in place; those with none become infinite. If
  /// `to` is empty, they become the longitudes and latitudes that `from` projects.
  const char* (*carry)(const char* from, const char* to, std::size_t count, double* x, double* y);
  /// Bilinearly. Cells that `from` does not cover are left as they are.
  const char* (*resample)(const LowroadLayer* from, const LowroadLayer* to);
};

/// The number changes with anything above, so that a stale plug-in is refused. Unless
/// `owns_process`, nothing outlasts a call or reaches another thread.
const LowroadGdal* lowroad_gdal_4(bool owns_process);
}

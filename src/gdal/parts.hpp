#pragma once

#include <gdal.h>
#include <ogr_spatialref.h>

#include <string>

#include "gdal/plugin.hpp"

namespace lowroad::gdal {

/// Keeps `text` until the next call, for the other side to read.
const char* kept(std::string text);
/// GDAL's last error, or else `otherwise`.
const char* last_error(const char* otherwise);

/// Keeps GDAL and its libraries off the network, whatever a file refers to.
void go_offline();

GDALDataType gdal_type(int cost_type);

/// Reads WKT or a `.prj` file's text, with x as the first axis.
bool import_system(const char* text, OGRSpatialReference& system);

const char* open(const char* path, const void* bytes, std::size_t size, int band,
                 LowroadRaster* raster);
const char* read(const LowroadRaster* raster, bool mask, int top, int rows, void* cells);
void close(LowroadRaster* raster);
const char* write_tiff(const LowroadTiff* tiff);
const char* to_degrees(const char* system, std::size_t count, double* x, double* y);
const char* to_prj(const char* system, const char** prj);
bool same_system(const char* a, const char* b);

}  // namespace lowroad::gdal

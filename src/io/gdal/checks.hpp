#pragma once

// What must be asked of a raster besides its cells.

#include "io/gdal/objects.hpp"
#include "io/gdal/raster_facts.hpp"

namespace lowroad::gdal {

/// What changes along a row, and then down a column.
enum class Axes : std::uint8_t { other, lon_lat, lat_lon };

/// `path` is the file that holds the band.
Axes netcdf_axes(const Session& gdal, Handle dataset, Handle band, const std::string& path);

/// Adds to `facts` the files behind a raster, through any virtual ones, and any reason not to trust
/// them.
void check_sources(const Session& gdal, Handle dataset, RasterFacts& facts);
/// The same for this one raster's cells.
void check_cells(const Session& gdal, Handle dataset, RasterFacts& facts);
/// The same for the band that `node` describes, whose cells are in the file at `path`.
void check_virtual_raw_cells(const Session& gdal, Handle dataset, const XmlNode* node,
                             const std::string& path, RasterFacts& facts);

}  // namespace lowroad::gdal

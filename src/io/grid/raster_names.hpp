#pragma once

// What a file's name and its neighbours say of its format.

#include <optional>
#include <string>

namespace lowroad {

/// The file with the same stem as `file` and `ending`, in lower or upper case, if there is one.
std::optional<std::string> file_beside(const std::string& file, std::string ending);

/// Esri's binary grids and Zarr arrays are folders.
bool is_raster_folder(const std::string& path);

/// Whether the ending is one that only plain text has.
bool is_named_as_text(const std::string& file);

/// Whether the ending is that of a GDAL format whose first bytes can pass for something else.
bool is_named_for_gdal(const std::string& file);

/// Whether the ending is that of a vector format, and whether rasters have it too.
bool is_named_for_vectors(const std::string& file);
bool is_named_for_either(const std::string& file);

/// The header that makes `file` a raster of raw cells, if there is one.
std::optional<std::string> raw_header_of(const std::string& file);

}  // namespace lowroad

#pragma once

// The names for `--format`, which are also the endings of files. The first of each is the default.

#include <string>
#include <vector>

#include "base/caller.hpp"

namespace lowroad::job {

using Formats = std::vector<std::string>;

inline Formats grid_formats() { return {"text", "csv", "npy", "asc", "tif", "png"}; }
/// Those that are not pictures.
inline Formats value_formats() { return {"text", "csv", "npy", "asc", "tif"}; }
/// The first, and the ones that hold polygons.
inline Formats region_formats() {
  return {"text", "csv", "npy", "asc", "tif", "png", "geojson", "gpkg", "shp", "kml"};
}
inline Formats route_formats() {
  return {"text", "json", "csv", "geojson", "gpkg", "shp", "kml", "gpx"};
}
inline Formats link_formats() { return {"csv", "geojson", "gpkg", "shp", "kml", "gpx"}; }

inline bool is_vector_format(std::string_view format) {
  return is_one_of(format, {"geojson", "gpkg", "shp", "kml", "gpx"});
}

/// `chosen` if it is given, or else the one of `formats` that the ending of `path` names, or else
/// the first. Throws if the ending names some other format, or if `path` is a file of many layers
/// or sheets that writing would destroy.
std::string format_by_ending(const std::string& path, const Formats& formats, const Caller& caller,
                             const std::string& chosen = {});

}  // namespace lowroad::job

#pragma once

#include <string>

#include "io/common/features.hpp"

namespace lowroad {

/// Lines or polygons on the map at `place`, in WGS 84 as RFC 7946 wants them: between longitudes
/// -180 and 180, cut where they cross those, and with shells anticlockwise. Only polygons that have
/// to be cut need GDAL for that.
Features on_globe(const Features& features, const Georeference& place, const std::string& file);

}  // namespace lowroad

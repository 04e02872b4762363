#pragma once

#include <optional>
#include <string_view>

#include "lowroad/globe.hpp"

namespace lowroad {

/// What a coordinate system measures in.
struct Measures {
  bool in_degrees = false;
  /// In metres, or for a system in degrees, in radians.
  double unit = 1;
  Ellipsoid ellipsoid = {};
};

/// Those of a `GEOGCS` or a `PROJCS`, as nearly every `.prj` file holds, so that they need no GDAL.
/// Nothing for any other text.
std::optional<Measures> measures_in(std::string_view wkt);

/// The metres in a unit of height, if the system has a vertical part.
std::optional<double> height_unit_in(std::string_view wkt);

}  // namespace lowroad

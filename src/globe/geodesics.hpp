#pragma once

#include "lowroad/globe.hpp"

namespace lowroad {

/// A place on the globe, in degrees.
struct LonLat {
  double longitude, latitude;
};

/// The geodesic's length in metres.
double metres_between(LonLat from, LonLat to, const Ellipsoid& ellipsoid);

}  // namespace lowroad

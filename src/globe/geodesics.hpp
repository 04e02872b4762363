#pragma once

#include <span>
#include <vector>

#include "lowroad/globe.hpp"

namespace lowroad {

/// A place on the globe, in degrees.
struct LonLat {
  double longitude, latitude;
};

/// As `geodesic_lengths`, for rows at these latitudes, which need not be evenly spaced.
std::vector<RowLengths> lengths_of_rows(std::span<const double> latitudes, double per_column,
                                        const Ellipsoid& ellipsoid, Moves moves);

/// The geodesic's length in metres.
double metres_between(LonLat from, LonLat to, const Ellipsoid& ellipsoid);

}  // namespace lowroad

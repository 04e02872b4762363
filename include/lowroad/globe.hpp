#pragma once

#include <cstdint>
#include <vector>

#include "lowroad/rules.hpp"

namespace lowroad {

/// The shape of the globe. The default is WGS 84.
struct Ellipsoid {
  double radius = 6378137;  ///< At the equator, in metres.
  double flattening = 1 / 298.257223563;
};

/// Where the centres of a longitude and latitude grid lie, in degrees.
struct Degrees {
  double first_latitude = 0;  ///< That of row 0.
  double per_row = 0;         ///< Below 0 if north is at the top.
  double per_column = 0;
  Ellipsoid ellipsoid = {};
};

/// `Rules::row_lengths` for such a grid: the geodesics between the centres, in metres. A knight's
/// are worked out only for 16 moves. Throws `Error` for a latitude beyond 90 or a spacing of 0.
std::vector<RowLengths> geodesic_lengths(const Degrees& degrees, std::int32_t rows,
                                         Moves moves = Moves::sixteen());

}  // namespace lowroad

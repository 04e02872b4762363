#pragma once

// From a map's lines and rings to longitudes and latitudes that never jump by a whole turn.

#include <string>
#include <vector>

#include "io/common/features.hpp"

namespace lowroad {

/// Unwrapped coordinates are whole numbers of these parts of a degree, each a tenth of a
/// millimetre, so that adding a turn is exact.
inline constexpr double ticks_a_degree = 1e9;
inline constexpr double ticks_to_pole = 90 * ticks_a_degree;
inline constexpr double ticks_a_turn = 360 * ticks_a_degree;

/// The points of each figure, in ticks. A ring comes out anticlockwise, and one that goes round a
/// pole is closed along that pole's edge of the world. Throws if a point has no place on the globe.
std::vector<std::vector<Point>> unwrapped(const Features& features, const Georeference& place,
                                          const std::string& file);

}  // namespace lowroad

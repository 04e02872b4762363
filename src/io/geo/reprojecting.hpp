#pragma once

// An edge that is straight in one coordinate system is curved in another, so it is cut short first.

#include "io/common/features.hpp"

namespace lowroad {

/// With edges too short to bend by more than a hundredth of a cell of the grid at `place`.
Features with_short_edges(const Features& features, const Georeference& place,
                          const std::string& file);

/// `features` in the system of `place`. They are true near `grid`, but lines and polygons may be
/// cut off far from it. Points that have no place are infinite.
Features reprojected(const Features& features, const Georeference& place, const GridView& grid,
                     const std::string& file);

}  // namespace lowroad

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/check.hpp"
#include "io/common/georeference.hpp"

namespace lowroad {

/// `place`, or for a grid that has none, one in which a cell's centre is its column and row.
inline Georeference place_or_cells(const std::optional<Georeference>& place) {
  return place.value_or(Georeference{{-0.5, 1, 0, -0.5, 0, 1}});
}

/// A route's points with their heights, cut where it leaves one edge of the grid and comes in at
/// the other. Each line has two points or more. `girth` is from `girth_of`.
std::vector<std::vector<Point>> lines_of(std::span<const Cell> route,
                                         std::span<const Waypoint> waypoints, std::int32_t girth,
                                         const Georeference& place, bool bends_only = false);

}  // namespace lowroad

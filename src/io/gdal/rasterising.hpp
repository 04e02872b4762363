#pragma once

#include <functional>
#include <span>
#include <string>

#include "io/common/features.hpp"

namespace lowroad::gdal {

/// Some of the cells of one figure. They may repeat those of another stroke.
struct Stroke {
  std::size_t figure;
  std::span<const Cell> cells;
  /// Of a line, the stretch that touches these cells.
  std::span<const Point> stretch = {};
};

/// Gives the cells of `features`, whose points are positions on `grid`, in order. A point has the
/// cell that holds it, and needs no GDAL. A line has all that it touches, joined side to side. A
/// feature's polygons have those whose centres they hold, or else one cell.
void rasterise(const std::string& file, const Features& features, const GridView& grid,
               const std::function<void(const Stroke&)>& take);

}  // namespace lowroad::gdal

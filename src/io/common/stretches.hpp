#pragma once

// Lines whose points are positions on a grid.

#include <functional>
#include <span>

#include "io/common/georeference.hpp"

namespace lowroad {

/// Cuts the parts of `line` that are on `grid` into stretches of two points or more, each of which
/// spans at most `side` cells either way and starts where the last one ended.
void each_stretch(std::span<const Point> line, const GridView& grid, int side,
                  const std::function<void(std::span<const Point>)>& take);

}  // namespace lowroad

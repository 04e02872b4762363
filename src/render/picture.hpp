#pragma once

// Pictures of a size that suits a screen, whatever the grid's: small grids are enlarged by a whole
// number of pixels a cell, and large ones averaged.

#include <span>
#include <string>

#include "platform/files/terminal.hpp"
#include "render/image.hpp"
#include "render/scene.hpp"

namespace lowroad {

inline constexpr int usual_picture_side = 2000;
/// With more starts than this, or more goals, those have no labels.
inline constexpr std::size_t most_labels = 40;

/// `longest_side` is that of the map, without its legend.
Image picture_of(const Scene& scene, int longest_side = usual_picture_side);

/// Draws a route in text that fits `terminal`: with every cost if they fit, and otherwise as a map
/// of shades, scaled down if need be.
std::string route_drawing(const Ground& ground, std::span<const Cell> route,
                          const Terminal& terminal);

}  // namespace lowroad

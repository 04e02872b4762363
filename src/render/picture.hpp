#pragma once

// Pictures of a size that suits a screen, whatever the grid's: small grids are enlarged by a whole
// number of pixels a cell, and large ones averaged.

#include <span>
#include <string>

#include "platform/files/terminal.hpp"
#include "render/image.hpp"
#include "render/overview.hpp"

namespace lowroad {

inline constexpr int usual_picture_side = 2000;

/// The costs, with the route on top if it is not empty: a disc at its start and a square at its
/// goal.
Image route_picture(const Ground& ground, std::span<const Cell> route,
                    int longest_side = usual_picture_side);

/// Totals over the ground that they were found on, with marks on the ends.
Image field_picture(const Ground& totals, const Ground& ground, std::span<const Cell> starts,
                    std::span<const Cell> goals, int longest_side = usual_picture_side);

/// Draws a route in text that fits `terminal`: with every cost if they fit, and otherwise as a map
/// of shades, scaled down if need be.
std::string route_drawing(const Ground& ground, std::span<const Cell> route,
                          const Terminal& terminal);

}  // namespace lowroad

#pragma once

#include <span>
#include <string>

#include "render/overview.hpp"
#include "render/terminal.hpp"

namespace lowroad {

/// Draws a route in text that fits `terminal`: with every cost if they fit, and otherwise as a map
/// of shades, scaled down if need be.
std::string route_drawing(const Ground& ground, std::span<const Cell> route,
                          const Terminal& terminal);

}  // namespace lowroad

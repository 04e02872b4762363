#include "render/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lowroad {
namespace {

// Even samples of viridis, by Nathaniel Smith and Stefan van der Walt (CC0), without its darkest
// third, which could pass for a wall.
constexpr std::array<Rgb, 7> stops{{{253, 231, 37},
                                    {180, 222, 44},
                                    {109, 205, 89},
                                    {53, 183, 121},
                                    {31, 158, 137},
                                    {38, 130, 142},
                                    {49, 104, 142}}};

}  // namespace

Rgb cost_colour(double share) {
  const double place = (share > 0 ? std::min(share, 1.0) : 0) * (stops.size() - 1);
  const std::size_t index = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return mixed(stops[index], stops[index + 1], place - static_cast<double>(index));
}

Rgb id_colour(std::size_t index) {
  // Turns of the golden angle keep each hue far from those just before it.
  const double hue = 3.9 + 2.399963 * static_cast<double>(index);
  const double lightness = std::array{165.0, 190.0, 145.0}.at(index % 3);
  const auto channel = [&](double offset) {
    return static_cast<std::uint8_t>(lightness + 64 * std::cos(hue - offset));
  };
  return {channel(0), channel(2.0944), channel(4.1888)};
}

}  // namespace lowroad

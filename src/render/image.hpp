#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "platform/pages.hpp"

namespace lowroad {

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend constexpr bool operator==(Rgb, Rgb) = default;
};

struct Pixel {
  int x = 0;
  int y = 0;
};

/// Pixels, row after row from the top left.
struct Image {
  Image(int columns, int rows, Rgb fill = {})
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

  Rgb& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  [[nodiscard]] Rgb at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * width + x];
  }
  [[nodiscard]] bool contains(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height;
  }
  /// The part of the rectangle that is in the image.
  void fill(Pixel corner, int across, int down, Rgb colour) {
    const int right = std::min(corner.x + across, width);
    for (int y = std::max(corner.y, 0); y < std::min(corner.y + down, height); ++y) {
      for (int x = std::max(corner.x, 0); x < right; ++x) at(x, y) = colour;
    }
  }

  int width;
  int height;
  LargeVector<Rgb> pixels;
};

}  // namespace lowroad

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lowroad {

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend constexpr bool operator==(Rgb, Rgb) = default;
};

/// Pixels, row after row from the top left.
struct Image {
  Image(int columns, int rows, Rgb fill = {})
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

  Rgb& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  [[nodiscard]] Rgb at(int x, int y) const {
    return pixels[static_cast<std::size_t>(y) * width + x];
  }

  int width;
  int height;
  std::vector<Rgb> pixels;
};

}  // namespace lowroad

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "lowroad/grid.hpp"

namespace lowroad::web {

/// Stands for a wall while every cost is a smaller whole number.
constexpr std::uint8_t wall_byte = 255;

/// The ground as pixels, whose hue is the total and which darken with the cost. On a large grid
/// they are a sample of the cells.
class Picture {
 public:
  /// One level more is for cells that are not reached, and one shade more for walls.
  static constexpr int levels = 240, shades = 31;
  static constexpr std::int32_t widest = 1024;

  /// The costs are bytes, or else doubles with infinite walls.
  void shade(const GridView& costs);
  void colour(std::span<const double> totals, bool shows_field);

  /// For the page to fill, level after level.
  std::array<std::uint32_t, (levels + 1) * (shades + 1)> palette{};

  std::int32_t width = 0, height = 0;
  std::vector<std::uint32_t> pixels;
  double farthest = 0;

 private:
  /// `all`, or the sample of it, which is then kept in `space`.
  template <typename T>
  std::span<const T> shown(const T* all, std::vector<T>& space) const;
  template <typename T>
  void shade_all(const T* all, T wall);

  std::int64_t rows_ = 0, cols_ = 0;
  std::vector<std::uint8_t> shades_;
};

}  // namespace lowroad::web

#pragma once

// The legend and the scale bar under a map.

#include <optional>
#include <string>
#include <vector>

#include "render/lettering.hpp"
#include "render/overview.hpp"

namespace lowroad {

struct Swatch {
  enum class Look : std::uint8_t { patch, line, disc, square, none };
  std::string name;
  Rgb colour = {};
  Look look = Look::patch;
};

struct MapKey {
  std::string caption;
  /// Whose scale of colours to show; null for none.
  const Overview* ramp = nullptr;
  std::vector<Swatch> swatches = {};
  /// What a pixel spans from left to right; 0 for no scale bar.
  double pixel_length = 0;
  std::string length_unit = {};
  /// Whether a pixel spans the same from top to bottom.
  bool is_square = true;
};

/// The size of lettering that suits a map.
Lettering lettering_for(int width, int height);

/// `map` in a frame, with `key` below it.
Image with_key(const Image& map, const MapKey& key);

}  // namespace lowroad

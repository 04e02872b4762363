#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "io/common/features.hpp"

namespace lowroad {

/// The way that a closed ring turns, where x points right and y up.
enum class Winding : std::uint8_t { clockwise, anticlockwise };

inline Winding winding_of(std::span<const Point> ring) {
  double area = 0;
  // From the first point, since large coordinates would swamp a small ring.
  for (std::size_t at = 2; at < ring.size(); ++at) {
    area += (ring[at - 1].x - ring[0].x) * (ring[at].y - ring[0].y) -
            (ring[at].x - ring[0].x) * (ring[at - 1].y - ring[0].y);
  }
  return area > 0 ? Winding::anticlockwise : Winding::clockwise;
}

/// Makes every shell turn that way, and every hole the other.
inline void wind(Features& features, Winding shells) {
  for (const Figure& figure : features.figures) {
    const bool is_shell = figure.kind == Figure::Kind::shell;
    if (!is_shell && figure.kind != Figure::Kind::hole) continue;
    const auto ring = std::span(features.points).subspan(figure.first, figure.size);
    if ((winding_of(ring) == shells) != is_shell) std::reverse(ring.begin(), ring.end());
  }
}

}  // namespace lowroad

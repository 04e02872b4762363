#pragma once

// The vector code for a track: one running total for each lane, carried from point to point.

#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/kernel.hpp"
#include "lowroad/grid.hpp"
#include "lowroad/rules.hpp"

namespace lowroad {

/// Where a point's lanes lie in memory. Neighbouring lanes are in the same slot of neighbouring
/// vectors, so a run of adjacent jumps is a plain loop with no shuffles (Farrar's striped layout).
/// Lanes count from 0 here, and the places past the last lane are walls.
struct Stripes {
  std::size_t lanes;
  std::size_t width;    ///< Doubles in a vector.
  std::size_t vectors;  ///< Vectors in a point.

  [[nodiscard]] std::size_t size() const { return width * vectors; }
  [[nodiscard]] std::size_t place_of(std::size_t lane) const {
    return lane % vectors * width + lane / vectors;
  }
};

/// What a route needs to know about one vector of lanes at one point, as a bit for each slot.
struct LaneMarks {
  std::uint8_t jumped;  ///< Jumping into the lane is cheaper than arriving in it.
  /// With adjacent jumps, that jump is from the next lane up; else this lane is a cheapest one.
  std::uint8_t source;
};

/// A run of points to advance over.
struct LaneSweep {
  Stripes stripes;
  double switch_cost;
  bool adjacent;
  const double* costs;  ///< The point reached so far, then `points` more; infinite for a wall.
  std::size_t points;
  double* arrived;   ///< The totals on arrival at the point reached so far, before any jump there.
  double* scratch;   ///< Room for two points.
  LaneMarks* marks;  ///< Null, or room for the `points` points that are left behind.
};

/// A run of points of one-byte costs that lie side by side, with no walls at them or just before.
struct ByteSweep {
  static constexpr std::size_t block = 64;
  /// How far behind the best a lane may be, or come to be, if a block's totals are to fit 16 bits.
  static constexpr double widest_gap = 32767 - 255 * block;

  const GridView& grid;
  std::int32_t first;
  std::size_t points;  ///< A multiple of `block`.
  std::int16_t switch_cost;
  bool adjacent;
  std::span<double> arrived;  ///< As in `LaneSweep`, but whole, and in the order of the lanes.
};

/// What `survey_lane_costs` found among the finite costs.
struct CostSurvey {
  double largest = 0;
  bool whole = true;
};

/// Whether every manhole is from 0 to `lanes`.
bool manholes_within(Kernel kernel, std::span<const std::int32_t> manholes, std::int32_t lanes);

inline constexpr std::size_t most_packed = 256;

/// Packs three-lane manholes 0 to 4, 4 to 8 and so on, two bits each with the earliest lowest.
/// `packed` has at most `most_packed` places.
void pack_manholes(Kernel kernel, const std::int32_t* manholes, std::span<std::uint16_t> packed);

Stripes stripes_for(Kernel kernel, std::size_t lanes);

/// Copies the stored values of `count` columns, from `first` on, to a point of `costs` each.
void load_lane_costs(Kernel kernel, const Stripes& stripes, const GridView& grid,
                     std::int32_t first, std::size_t count, double* costs);

/// Makes NaN and the values in `walls` infinite, and returns the lowest cost that is left.
double raise_lane_walls(Kernel kernel, std::span<double> costs, std::span<const ValueRange> walls);

CostSurvey survey_lane_costs(Kernel kernel, std::span<const double> costs);

/// Advances `sweep.arrived`, and returns how many of the points could be reached.
std::size_t sweep_lanes(Kernel kernel, const LaneSweep& sweep);

/// Advances `sweep.arrived`. The scalar kernel would gain nothing, and returns false instead.
bool sweep_byte_lanes(Kernel kernel, const ByteSweep& sweep);

}  // namespace lowroad

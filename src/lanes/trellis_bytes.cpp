// Decides when a piece may take the 16-bit path of kernels/lanes_bytes.cpp.

#include <cmath>

#include "lanes/trellis.hpp"

namespace lowroad {

/// Takes what it can of a grid with no walls, from column `first` on; a block of it has gone
/// before. Returns the number of points taken.
std::int32_t Trellis::advance_over_bytes(const GridView& costs, std::int32_t first) {
  if (keep_ == Track::Keep::route || costs.type() != CostType::u8 || costs.col_stride() != 1) {
    return 0;
  }
  const std::size_t points = (costs.cols() - first) / ByteSweep::block * ByteSweep::block;
  const double price = rules_.switch_cost;
  const double gap = price * static_cast<double>(rules_.adjacent ? stripes_.lanes + 8 : 1) + 255;
  const double base = best();
  const bool exact = whole() && price == std::floor(price) && base < 0x1p52;
  if (points == 0 || !exact || gap > ByteSweep::widest_gap) return 0;
  std::vector<double> arrived(stripes_.lanes);
  for (std::size_t lane = 0; lane < arrived.size(); ++lane) {
    arrived[lane] = now_.arrived[stripes_.place_of(lane)];
  }
  const ByteSweep sweep{costs,           first,  points, static_cast<std::int16_t>(price),
                        rules_.adjacent, arrived};
  if (!sweep_byte_lanes(kernel_, sweep)) return 0;
  for (std::size_t lane = 0; lane < arrived.size(); ++lane) {
    now_.arrived[stripes_.place_of(lane)] = arrived[lane];
  }
  now_.points += static_cast<std::int64_t>(points);
  return static_cast<std::int32_t>(points);
}

}  // namespace lowroad

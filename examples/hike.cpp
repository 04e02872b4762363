// A walk up a hill and back, on a small grid in degrees. Uphill is slower than downhill.

#include <cmath>
#include <iostream>
#include <lowroad/lowroad.hpp>
#include <vector>

int main() {
  const std::vector<float> heights{500, 530, 590, 620,  //
                                   500, 520, 560, 600,  //
                                   490, 510, 540, 570};
  const std::vector<float> speeds(heights.size(), 5);
  const lowroad::Degrees place{.first_latitude = 46.5, .per_row = -0.002, .per_column = 0.002};
  const lowroad::Rules rules{.moves = lowroad::Moves::eight(),
                             .row_lengths = lowroad::geodesic_lengths(place, 3),
                             .elevation = lowroad::GridView(heights.data(), 3, 4),
                             .slope = lowroad::Slope::tobler,
                             .unit = lowroad::SpeedUnit::km_per_hour};
  const lowroad::Solver walker({speeds.data(), 3, 4}, rules);
  const lowroad::Cell valley{2, 0};
  const lowroad::Cell top{0, 3};
  std::cout << std::round(walker.solve(valley, top).total) << " minutes up and "
            << std::round(walker.solve(top, valley).total) << " down\n";
}

#include "globe/geodesics.hpp"

#include <GeographicLib/Geodesic.hpp>
#include <algorithm>
#include <cmath>
#include <string>

#include "graph/rules.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

double latitude_of(const Degrees& degrees, std::int32_t row) {
  const double latitude = degrees.first_latitude + row * degrees.per_row;
  // A row that is meant to lie on a pole may miss it by the rounding of a file's numbers.
  if (!(std::abs(latitude) <= 90 + std::abs(degrees.per_row) / 100)) {
    refuse("row " + index_text(row) + " lies at latitude " + to_text(latitude) + ", beyond 90");
  }
  return std::clamp(latitude, -90.0, 90.0);
}

}  // namespace

double metres_between(LonLat from, LonLat to, const Ellipsoid& ellipsoid) {
  double metres = 0;
  GeographicLib::Geodesic(ellipsoid.radius, ellipsoid.flattening)
      .Inverse(from.latitude, from.longitude, to.latitude, to.longitude, metres);
  return metres;
}

std::vector<RowLengths> geodesic_lengths(const Degrees& degrees, std::int32_t rows, Moves moves) {
  const auto [radius, flattening] = degrees.ellipsoid;
  if (!(radius >= 1e-50 && radius <= 1e50 && flattening >= 0 && flattening <= 0.5)) {
    refuse("an ellipsoid needs a radius above 0 and a flattening from 0 to 0.5");
  }
  if (!std::isnormal(degrees.per_row) || !std::isnormal(degrees.per_column)) {
    refuse("the degrees between rows and between columns must be finite and not 0");
  }
  if (rows < 1) refuse("the grid is empty: it has no rows");
  std::vector<double> latitudes(static_cast<std::size_t>(rows));
  for (std::int32_t row = 0; row < rows; ++row) latitudes[row] = latitude_of(degrees, row);
  return lengths_of_rows(latitudes, degrees.per_column, degrees.ellipsoid, moves);
}

std::vector<RowLengths> lengths_of_rows(std::span<const double> latitudes, double per_column,
                                        const Ellipsoid& ellipsoid, Moves moves) {
  const GeographicLib::Geodesic globe(ellipsoid.radius, ellipsoid.flattening);
  std::vector<RowLengths> lengths(latitudes.size());
  for (std::size_t row = 0; row < latitudes.size(); ++row) {
    const auto step = [&](std::size_t down, int across) {
      const double latitude = latitudes[std::min(row + down, latitudes.size() - 1)];
      double metres = 0;
      globe.Inverse(latitudes[row], 0, latitude, across * per_column, metres);
      // All of a pole's cells are one point, but a step must have a length.
      return std::max(metres, shortest_length);
    };
    lengths[row] = {step(0, 1), step(1, 0), step(1, 1)};
    if (moves == Moves::sixteen()) {
      lengths[row].tall = step(2, 1);
      lengths[row].wide = step(1, 2);
    }
  }
  return lengths;
}

}  // namespace lowroad

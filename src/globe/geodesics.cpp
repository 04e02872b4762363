#include "globe/geodesics.hpp"

#include <GeographicLib/Geodesic.hpp>
#include <algorithm>
#include <cmath>
#include <string>

#include "globe/bessel.hpp"
#include "graph/rules.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

// A parallel, by its distances from the axis and from the equator's plane.
struct Parallel {
  double latitude;
  Angle angle;
  double radius, height;
};

// Solving a geodesic takes most of a microsecond, which for every row would show in a search. One
// that is short beside the globe is its chord plus a term for the bend, to within 2e-8 m.
class Ruler {
 public:
  explicit Ruler(const Ellipsoid& shape)
      : shape_(shape),
        longest_chord_(shape.flattening < 0.01 ? shape.radius / 1000 : 0),
        across_(1 / (shape.radius * shape.radius)),
        along_(across_ / ((1 - shape.flattening) * (1 - shape.flattening))) {}

  struct Turn {
    explicit Turn(double by) : degrees(by), half_sine(angle_of(by / 2).sine) {}
    double degrees, half_sine;
  };

  [[nodiscard]] Parallel parallel(double latitude) const {
    const Angle angle = angle_of(latitude);
    const double squash = 1 - shape_.flattening;
    const double normal = shape_.radius / hypotenuse(angle.cosine, squash * angle.sine);
    return {latitude, angle, normal * angle.cosine, normal * squash * squash * angle.sine};
  }

  [[nodiscard]] double between(const Parallel& from, const Parallel& to, Turn turn) const {
    const auto squared = [](double value) { return value * value; };
    const double level =
        squared(to.radius - from.radius) + 4 * from.radius * to.radius * squared(turn.half_sine);
    const double upright = squared(to.height - from.height);
    const double chord = std::sqrt(level + upright);
    // All of a pole's cells are one point, but a step must have a length.
    if (chord < 1e-100) return shortest_length;
    if (chord > 0.6 * shape_.radius || shape_.flattening > 0.1)
      return metres_between({0, from.latitude}, {turn.degrees, to.latitude}, shape_);
    if (chord >= longest_chord_) return bessel_length(shape_, from.angle, to.angle, turn.degrees);
    const double normal = squared(across_ * (from.radius + to.radius) / 2) +
                          squared(along_ * (from.height + to.height) / 2);
    const double bend = squared((level * across_ + upright * along_) / chord) / normal;
    return chord + chord * bend / 24;
  }

 private:
  Ellipsoid shape_;
  double longest_chord_;
  double across_, along_;  // The inverse squares of the two radii.
};

double latitude_of(const Degrees& degrees, std::int32_t row) {
  const double latitude = degrees.first_latitude + row * degrees.per_row;
  // A row that is meant to lie on a pole may miss it by the rounding of a file's numbers.
  if (!(std::abs(latitude) <= 90 + std::abs(degrees.per_row) / 100)) {
    refuse("row " + std::to_string(row) + " lies at latitude " + to_text(latitude) + ", beyond 90");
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
  const Ruler ruler(ellipsoid);
  const auto parallel = [&](std::size_t row) {
    return ruler.parallel(latitudes[std::min(row, latitudes.size() - 1)]);
  };
  const Ruler::Turn none(0);
  const Ruler::Turn one(per_column);
  const Ruler::Turn two(2 * per_column);
  std::vector<RowLengths> lengths;
  Parallel here = parallel(0);
  Parallel next = parallel(1);
  for (std::size_t row = 0; row < latitudes.size(); ++row) {
    const Parallel after = parallel(row + 2);
    RowLengths& steps = lengths.emplace_back();
    steps = {ruler.between(here, here, one), ruler.between(here, next, none),
             ruler.between(here, next, one)};
    if (moves == Moves::sixteen()) {
      steps.tall = ruler.between(here, after, one);
      steps.wide = ruler.between(here, next, two);
    }
    here = next;
    next = after;
  }
  return lengths;
}

}  // namespace lowroad

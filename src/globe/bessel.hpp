#pragma once

// A geodesic's length by Bessel's method, with the same bits on every system. GeographicLib's
// rests on the system's sines, so two machines would disagree on nearly half of a raster's rows.
//
// On a sphere of reduced latitudes a geodesic is a great circle. Its length, and how far its
// longitude there runs ahead of the true one, are integrals along that circle.

#include <array>
#include <cmath>

#include "base/angles.hpp"
#include "lowroad/globe.hpp"

namespace lowroad {

/// For a flattening of up to 0.1, and two points apart by less than an eighth of the way round.
inline double bessel_length(const Ellipsoid& shape, Angle from_latitude, Angle to_latitude,
                            double degrees_east) {
  // Half of Gauss's rule for eight points, each with its weight.
  static constexpr std::array<std::array<double, 2>, 4> rule{
      {{0.18343464249564978, 0.36268378337836166},
       {0.525532409916329, 0.3137066458778869},
       {0.7966664774136267, 0.22238103445337443},
       {0.9602898564975362, 0.10122853629037706}}};
  const double squash = 1 - shape.flattening;
  const double bulge = 1 / (squash * squash) - 1;
  const auto reduced = [squash](Angle latitude) {
    const double size = hypotenuse(squash * latitude.sine, latitude.cosine);
    return Angle{squash * latitude.sine / size, latitude.cosine / size};
  };
  const Angle from = reduced(from_latitude);
  const Angle to = reduced(to_latitude);
  double lead = 0;
  double arc = 0;
  for (int round = 0;; ++round) {
    const Angle half = angle_of((degrees_east + lead) / 2);
    const double versine = 2 * half.sine * half.sine;
    const double east = to.cosine * 2 * half.sine * half.cosine;
    const double north =
        from.cosine * to.sine - from.sine * to.cosine + from.sine * to.cosine * versine;
    const Angle apart{hypotenuse(east, north),
                      from.sine * to.sine + from.cosine * to.cosine * (1 - versine)};
    // Each turn cubes the error.
    for (int turn = round == 0 ? 0 : 2; turn < 4; ++turn) {
      const Angle guess = small_angle(arc);
      arc += apart.sine * guess.cosine - apart.cosine * guess.sine;
    }
    double length = 0;
    double drift = 0;
    for (const auto& [node, weight] : rule) {
      for (const double share : {(1 - node) / 2, (1 + node) / 2}) {
        const Angle along = small_angle(arc * share);
        const double sine =
            from.sine * along.cosine + from.cosine * north / apart.sine * along.sine;
        const double stretch = std::sqrt(1 + bulge * sine * sine);
        length += weight / 2 * stretch;
        drift += weight / 2 * (1 + squash) / (1 + squash * stretch);
      }
    }
    const double before = lead;
    lead = shape.flattening * from.cosine * east / apart.sine * arc * drift / radians_a_degree;
    if (std::abs(lead - before) < 1e-14 || round == 20) return shape.radius * squash * arc * length;
  }
}

}  // namespace lowroad

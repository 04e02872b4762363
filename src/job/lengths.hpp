#pragma once

// How long a map's steps are.

#include "job/map.hpp"
#include "lowroad/globe.hpp"

namespace lowroad::job {

/// For a map in degrees.
Degrees degrees_of(const Map& map);

/// Gives `rules`, whose model is `length`, the lengths, map unit and wrap that the map implies.
void measure(const Map& map, const Request& request, Rules& rules);

/// Tells the caller where those lengths may not be the ground's.
void weigh_lengths(const Map& map, const Request& request, const Rules& rules);

}  // namespace lowroad::job

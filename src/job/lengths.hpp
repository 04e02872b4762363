#pragma once

// How long a map's steps are.

#include "job/map.hpp"

namespace lowroad::job {

/// Gives `rules` the lengths, map unit and wrap that the map implies. Throws if it has none.
void measure(const Map& map, const Request& request, Rules& rules);

/// Throws where those rest on a guess.
void require_true_lengths(const Map& map, const Request& request, const Rules& rules);

}  // namespace lowroad::job

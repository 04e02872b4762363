#pragma once

// From a user's ends to cells.

#include "job/map.hpp"

namespace lowroad::job {

/// Cells in the order of their ids, so that a tie goes to the lowest.
struct Places {
  std::vector<Cell> cells;
  std::vector<std::int64_t> ids;
  /// The files that were read besides the one named.
  std::vector<std::string> companions;
};

/// The request's grid of sources, or its starts with the ids 1, 2, ...; with neither, the map's
/// `S` or else its top left.
Places starts_on(const Map& map, const Request& request);
Places goals_on(const Map& map, const Request& request);

/// The cells of a grid of ids, which has 0 or nodata elsewhere. Messages call it `name`.
Places sources_in(const Costs& ids, const std::string& name);

}  // namespace lowroad::job

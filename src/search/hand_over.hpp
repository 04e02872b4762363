#pragma once

#include <vector>

#include "search/common/dense_totals.hpp"
#include "search/queue/arrival.hpp"
#include "search/tiles/worker.hpp"

namespace lowroad {

/// Writes out all that an unfinished tile search knows, and returns the open front: the states with
/// an arc that improves something. For a field, `totals` works in the field's memory.
std::vector<KeyedArrival> hand_over(TileScene& scene, TileBatch& batch, DenseTotals& totals);

}  // namespace lowroad

#pragma once

#include <span>

#include "search/tiles/worker.hpp"

namespace lowroad {

/// Readies a new map, which does not wrap, to carry on from the totals in the scene's field. The
/// task's seeds are the cells that have improved there. Each total within `inner` is that of one of
/// the `sources`, or follows from a neighbour's.
void resume_field(TileScene& scene, const Box& inner, std::span<const Source> sources);

}  // namespace lowroad

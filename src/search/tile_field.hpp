#pragma once

// The parts of a field that the visits of a tile search leave unpainted.

#include "search/run.hpp"
#include "search/tile_worker.hpp"

namespace lowroad {

/// How many rows of tiles to paint during the search. A knight's edges are twice as thick, so the
/// last rows of its field wait until the others' edges can be given back, which lowers the peak in
/// memory.
int rows_to_paint_at_once(const Ground& ground, const TileMap& map);

/// Paints the tiles that waited, and marks as unreached those never visited. If the search is
/// `finished`, the map's edges are spent.
void complete_field(const TileScene& scene, bool finished, Run& run);

}  // namespace lowroad

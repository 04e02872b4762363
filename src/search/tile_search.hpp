#pragma once

#include "search/run.hpp"
#include "search/tile_worker.hpp"

namespace lowroad {

struct TileOutcome {
  /// If false, the tiles were losing to the queue method and stopped for it to take over.
  bool finished;
  double effort;
};

/// The vector method: visits tiles in order of their keys, on more threads once the front is wide.
TileOutcome search_by_tiles(TileScene& scene, TileBatch& batch, Run& run);

}  // namespace lowroad

#pragma once

#include <functional>

#include "search/run.hpp"
#include "search/tile_worker.hpp"

namespace lowroad {

struct TileOutcome {
  /// If false, the tiles were losing to the queue method and stopped for it to take over.
  bool finished;
  double effort;
};

/// Tries the task by the queue method, wasting little more than `spare_effort` if that does not
/// suit. It leaves the tiles as they are. It may be empty.
using Scout = std::function<TileOutcome(double spare_effort)>;

/// The vector method: visits tiles in order of their keys, on more threads once the front is wide.
TileOutcome search_by_tiles(TileScene& scene, TileBatch& batch, const Scout& scout, Run& run);

}  // namespace lowroad

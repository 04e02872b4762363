#pragma once

// The vector search's kernel: it solves small square tiles, a different one in each lane.
//
// Neighbouring tiles overlap by as many cells as a step can span, so every step lies wholly inside
// some tile, and all that one tile knows of another is the totals on the cells they share: an edge.
// A visit takes a tile's costs, its four edges and any sources inside it, works out every cell's
// total, and keeps only the edges. The inside is written out only when it is asked for. A search
// therefore stores about a byte a cell and never reads an old total back.
//
// With a tile in each lane, the inner loop is the scalar relaxation with vector `min` and `add` and
// no shuffles, whatever the rules. Rounded addition is monotone, so in whatever order the steps are
// relaxed the totals converge to exactly Dijkstra's.

#include "kernels/kernel.hpp"
#include "kernels/tiles/tile.hpp"

namespace lowroad {

struct TileKernel {
  int lanes;
  /// The working memory that `run` needs, aligned to a cache line.
  std::size_t scratch_bytes;
  /// Readies that memory, once.
  void (*prepare)(void* scratch, const Graph& graph);
  /// Visits at most `lanes` tiles.
  void (*run)(void* scratch, const TileJob& job, BatchResult& result);
};

TileKernel tile_kernel(Kernel kernel, Width width, const Graph& graph);

}  // namespace lowroad

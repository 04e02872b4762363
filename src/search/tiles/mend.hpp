#pragma once

// Mending a tile of a field cell by cell.
//
// Most tiles that are woken a second time have had only a few cells of an edge improved, and that
// changes little or nothing inside them. A field holds the totals of the last visit, so it is far
// cheaper to follow those few changes than to solve the tile afresh. The result is the same.

#include <array>

#include "search/common/strides.hpp"
#include "search/tiles/map.hpp"

namespace lowroad {

struct Mending {
  /// If not, the changes spread too far, and the tile needs a visit after all.
  bool finished = true;
  EdgeBits improved{};
  /// The lowest of the totals that improved on each edge.
  std::array<double, 4> lowest{infinity, infinity, infinity, infinity};
};

class TileMender {
 public:
  /// A visit in narrow lanes is too cheap for mending to gain on it.
  static bool suits(const Graph& graph, const TileMap& map) {
    return map.width() == Width::wide && graph.steps.planes() == 1 && graph.steps.reach() == 1;
  }

  TileMender(const Graph& graph, const TileMap& map, double* field, double limit)
      : graph_(graph), strides_(graph), map_(map), field_(field), limit_(limit) {}

  /// Whether the tile has a tile on every side, and few enough cells have `improved`.
  [[nodiscard]] bool is_worth_trying(Tile tile, EdgeBits improved) const;
  /// Starts to fetch the memory that `mend` will read.
  void expect(Tile tile, EdgeBits improved) const;
  /// Follows up the cells that have `improved` since the tile was last written, if that is worth
  /// trying.
  [[nodiscard]] Mending mend(Tile tile, EdgeBits improved) const;

 private:
  template <typename Stored>
  class Work;

  const Graph& graph_;
  Strides strides_;
  const TileMap& map_;
  double* field_;
  double limit_;
};

}  // namespace lowroad

#pragma once

// Mending a tile of a field cell by cell.
//
// Most tiles that are woken a second time have had only a few cells of an edge improved, and that
// changes little or nothing inside them. A field holds the totals of the last visit, so it is far
// cheaper to follow those few changes than to solve the tile afresh. The result is the same.

#include <array>

#include "search/strides.hpp"
#include "search/tile_map.hpp"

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
  static bool suits(const Ground& ground, const TileMap& map) {
    return map.width() == Width::wide && ground.steps.planes() == 1 && ground.steps.reach() == 1;
  }

  TileMender(const Ground& ground, const TileMap& map, double* field, double limit)
      : ground_(ground), strides_(ground), map_(map), field_(field), limit_(limit) {}

  /// Whether the tile has a tile on every side, and few enough cells have `improved`.
  [[nodiscard]] bool is_worth_trying(Tile tile, EdgeBits improved) const;
  /// Starts to fetch the memory that `mend` will read.
  void expect(Tile tile, EdgeBits improved) const;
  /// Follows up the cells that have `improved` since the tile was last painted, if that is worth
  /// trying.
  [[nodiscard]] Mending mend(Tile tile, EdgeBits improved) const;

 private:
  template <typename Stored>
  class Work;

  const Ground& ground_;
  Strides strides_;
  const TileMap& map_;
  double* field_;
  double limit_;
};

}  // namespace lowroad

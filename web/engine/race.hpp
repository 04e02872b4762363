#pragma once

#include <string>
#include <vector>

#include "lowroad/field.hpp"

namespace lowroad::web {

/// One field from the middle of a grid, by the reference solver and by the tiles.
class Race {
 public:
  /// `kind` is "dungeon" or "terrain".
  Race(const std::string& kind, int side);

  /// Returns the seconds that it took.
  double run(bool by_reference);

  /// After both have run: whether every total has the same bits.
  [[nodiscard]] bool agrees() const;
  [[nodiscard]] std::span<const double> totals() const { return by_tiles_; }

 private:
  std::vector<std::uint8_t> rooms_;
  std::vector<float> friction_;
  int side_;
  std::vector<double> by_reference_, by_tiles_;
};

}  // namespace lowroad::web

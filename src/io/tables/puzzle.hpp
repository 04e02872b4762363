#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "io/tables/readers.hpp"

namespace lowroad {

/// What was asked. It tells a route from the grid, the size and the ends that a program echoes.
struct Puzzle {
  enum class Merit : std::uint8_t { illegal, legal, right };

  std::optional<GridView> grid = std::nullopt;
  /// Whether the first is a start and the second a goal.
  std::function<bool(Cell, Cell)> joins_the_ends = [](Cell, Cell) { return false; };
  std::function<Merit(const Answer&)> merit_of = [](const Answer&) { return Merit::legal; };
};

}  // namespace lowroad

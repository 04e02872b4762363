#include "generate/generate.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "generate/traps.hpp"

namespace lowroad::generate {
namespace {

/// FNV-1a over the values in hundredths, with walls as 0.
template <typename T>
std::uint64_t fingerprint(const std::vector<T>& values) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const double value : values) {
    hash = (hash ^ (std::isinf(value) ? 0 : std::llround(value * 100))) * 0x100000001B3U;
  }
  return hash;
}

// Users keep seeds in place of files, so these must never change.
TEST(Generate, ASeedGivesTheSameValuesEverywhere) {
  Random random(1);
  EXPECT_EQ(fingerprint(dungeon(100, 100, 1).costs), 12102628303484118949U);
  EXPECT_EQ(fingerprint(maze(50, 61, 1).costs), 8647116956028951349U);
  EXPECT_EQ(fingerprint(terrain(90, 70, 1).costs), 9316406611645613803U);
  EXPECT_EQ(fingerprint(track(1000, 3, random)), 9715587209343167511U);
  EXPECT_EQ(fingerprint(dungeon(5, 5, 1, 99, true).costs), 461547186137207271U);
  EXPECT_EQ(fingerprint(tricky_opening(0, 100, 5, random)), 9573135662766641621U);
}

TEST(Generate, AnotherSeedGivesOtherValues) {
  EXPECT_NE(dungeon(9, 9, 1).costs, dungeon(9, 9, 2).costs);
  EXPECT_NE(maze(9, 9, 1).costs, maze(9, 9, 2).costs);
  EXPECT_NE(terrain(9, 9, 1).costs, terrain(9, 9, 2).costs);
}

TEST(Generate, ADungeonUsesItsWholeRange) {
  const auto rooms = dungeon(30, 30, 5, 4).costs;
  EXPECT_THAT(std::set(rooms.begin(), rooms.end()), testing::ElementsAre(0, 1, 2, 3, 4));
}

/// Walls up all that can be reached from `cell`, and counts how often a cell is met a second time.
int flood(Grid<float>& grid, Cell cell, Cell from) {
  if (!grid.view().contains(cell)) return 0;
  float& cost = grid.costs[cell.row * grid.cols + cell.col];
  if (cost != 1) return cost == 0 ? 1 : 0;
  cost = 0;
  int loops = 0;
  for (const Cell step : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
    const Cell next{cell.row + step.row, cell.col + step.col};
    if (next != from) loops += flood(grid, next, cell);
  }
  return loops;
}

TEST(Generate, AMazeOfAnyShapeIsATreeThatJoinsItsCorners) {
  for (int rows = 1; rows <= 12; ++rows) {
    for (int cols = 1; cols <= 12; ++cols) {
      Grid<float> grid = maze(rows, cols, 7);
      EXPECT_EQ(flood(grid, {0, 0}, {0, 0}), 0) << rows << " x " << cols;
      EXPECT_EQ(grid.costs.back(), 0) << rows << " x " << cols;
      EXPECT_EQ(std::count(grid.costs.begin(), grid.costs.end(), 1), 0) << rows << " x " << cols;
    }
  }
}

TEST(Generate, TerrainSpansItsRange) {
  const auto costs = terrain(40, 25, 3, 50).costs;
  EXPECT_EQ(*std::min_element(costs.begin(), costs.end()), 1);
  EXPECT_EQ(*std::max_element(costs.begin(), costs.end()), 50);
  EXPECT_THAT(terrain(1, 1, 3).costs, testing::ElementsAre(1));
}

TEST(Generate, ATrackIsClearAtBothEnds) {
  Random random(2);
  const auto manholes = track(200, 5, random);
  ASSERT_EQ(manholes.size(), 201U);
  EXPECT_EQ(manholes.front() + manholes.back(), 0);
  EXPECT_THAT(std::set(manholes.begin(), manholes.end()), testing::ElementsAre(0, 1, 2, 3, 4, 5));
}

}  // namespace
}  // namespace lowroad::generate

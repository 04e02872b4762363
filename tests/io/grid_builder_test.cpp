#include "io/common/grid_builder.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "graph/walls.hpp"

namespace lowroad {
namespace {

/// Checks that every order of `values` is kept exactly, in `type`.
void expect_type(std::vector<double> values, CostType type) {
  std::sort(values.begin(), values.end());
  do {
    GridBuilder builder("f");
    for (const double value : values) builder.add(value);
    const StoredGrid grid = builder.finish(1, values.size());
    EXPECT_EQ(grid.view.type(), type) << testing::PrintToString(values);
    for (std::int32_t col = 0; col < grid.view.cols(); ++col) {
      const double stored = grid.view.at({0, col});
      EXPECT_EQ(stored == grid.wall_value ? infinity : stored, values[col]);
    }
  } while (std::next_permutation(values.begin(), values.end()));
}

TEST(GridBuilder, ChoosesTheNarrowestExactType) {
  expect_type({0, 255}, CostType::u8);
  expect_type({0, 254, infinity}, CostType::u8);
  expect_type({0, 255, infinity}, CostType::u16);
  expect_type({-9999, 300, infinity}, CostType::i16);
  expect_type({-1, 32767, 255, infinity}, CostType::i32);
  expect_type({65535, 254, infinity}, CostType::i32);
  expect_type({0.5, 255, 70000, infinity}, CostType::f32);
  expect_type({0.1, 0.5, 3, infinity}, CostType::f64);
  expect_type({0.5, 16777217, 1}, CostType::f64);
  expect_type({2147483647, 1, infinity}, CostType::f64);
  expect_type({-infinity, 1e300, 1}, CostType::f64);
}

TEST(GridBuilder, WidensRowsOfWholeNumbers) {
  GridBuilder builder("f");
  builder.add(infinity);
  builder.add(std::vector<std::int32_t>(100'000, 7));
  builder.add(std::vector<std::int32_t>{255, 2'147'483'647});
  const StoredGrid grid = builder.finish(1, builder.size());
  EXPECT_EQ(grid.view.at({0, 0}), infinity);
  EXPECT_EQ(grid.view.at({0, 100'000}), 7);
  EXPECT_EQ(grid.view.at({0, 100'001}), 255);
  EXPECT_EQ(grid.view.at({0, 100'002}), 2'147'483'647);
}

TEST(GridBuilder, TakesARowAsItWouldEachOfItsCells) {
  constexpr std::int32_t wall = GridBuilder::whole_wall;
  const std::vector<std::int32_t> values{0, 255, 32'767, 65'535, -1, -32'769, wall + 1, wall};
  for (const double first : {1.0, 0.5, 255.0, infinity}) {
    for (const std::int32_t second : values) {
      for (const std::int32_t third : values) {
        GridBuilder by_row("f");
        GridBuilder by_cell("f");
        by_row.add(first);
        by_cell.add(first);
        by_row.add(std::vector{second, third});
        for (const std::int32_t value : {second, third})
          by_cell.add(value == wall ? infinity : value);
        const StoredGrid got = by_row.finish(1, 3);
        const StoredGrid expected = by_cell.finish(1, 3);
        SCOPED_TRACE(testing::Message() << first << ' ' << second << ' ' << third);
        EXPECT_EQ(got.view.type(), expected.view.type());
        EXPECT_EQ(got.wall_value, expected.wall_value);
        for (Cell at; at.col < 3; ++at.col) EXPECT_EQ(got.view.at(at), expected.view.at(at));
      }
    }
  }
}

}  // namespace
}  // namespace lowroad

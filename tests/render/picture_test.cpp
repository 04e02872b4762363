#include "render/picture.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "graph/walls.hpp"
#include "render/palette.hpp"

namespace lowroad {
namespace {

constexpr std::array<double, 6> costs{1, infinity, 30, 2, 3, 4};
constexpr std::array<Cell, 4> route{{{0, 0}, {1, 0}, {1, 1}, {1, 2}}};
constexpr std::uint8_t one = 1;

GridView flat(int rows, int cols) { return {&one, CostType::u8, rows, cols, 0, 0}; }

std::vector<Cell> around_the_edge(const GridView& grid) {
  std::vector<Cell> cells = edge_cells(grid, Edge::top);
  for (int row = 1; row < grid.rows(); ++row) cells.push_back({row, grid.cols() - 1});
  return cells;
}

Rgb middle_of(const Image& image, Cell cell) {
  return image.at(image.width * (2 * cell.col + 1) / 6, image.height * (2 * cell.row + 1) / 4);
}

TEST(Picture, ShowsCostsWallsTheRouteAndItsEnds) {
  const Image image = route_picture({{costs.data(), 2, 3}}, route);
  EXPECT_EQ(middle_of(image, {0, 0}), start_colour);
  EXPECT_EQ(middle_of(image, {0, 1}), wall_colour);
  EXPECT_EQ(middle_of(image, {0, 2}), cost_colour(1));
  EXPECT_EQ(middle_of(image, {1, 1}), route_colour);
  EXPECT_EQ(middle_of(image, {1, 2}), goal_colour);
}

TEST(Picture, KeepsTheRouteVisibleAtAnySize) {
  for (const GridView& grid :
       {flat(5, 5), flat(1, 100'000), flat(100'000, 1), flat(20'000, 20'000)}) {
    const Image image = route_picture({grid}, around_the_edge(grid), 600);
    const int longest = std::max(image.width, image.height);
    EXPECT_THAT(longest, testing::AllOf(testing::Ge(300), testing::Le(600)));
    EXPECT_GT(std::ranges::count(image.pixels, route_colour), longest / 2);
    EXPECT_GT(std::ranges::count(image.pixels, start_colour), 20);
    EXPECT_GT(std::ranges::count(image.pixels, goal_colour), 20);
  }
}

TEST(Picture, TellsUnreachedGroundFromWalls) {
  constexpr std::array<double, 6> totals{infinity, infinity, 9, 0, 3, 7};
  const Image image = field_picture({{totals.data(), 2, 3}}, {{costs.data(), 2, 3}}, {}, {});
  EXPECT_EQ(middle_of(image, {0, 0}), blank_colour);
  EXPECT_EQ(middle_of(image, {0, 1}), wall_colour);
  EXPECT_EQ(middle_of(image, {1, 0}), cost_colour(0));
}

TEST(Picture, TheScaleDarkensEvenly) {
  const auto lightness = [](Rgb c) { return 0.299 * c.red + 0.587 * c.green + 0.114 * c.blue; };
  for (int step = 0; step < 16; ++step) {
    EXPECT_GT(lightness(cost_colour(step / 16.0)), lightness(cost_colour((step + 1) / 16.0)) + 5);
  }
}

TEST(Drawing, ShowsEveryCostWhereTheyFit) {
  EXPECT_EQ(route_drawing({{costs.data(), 2, 3}}, route, {}), "[ 1]  #  30\n[ 2][ 3][ 4]\n");
}

TEST(Drawing, IsScaledToTheTerminal) {
  const GridView grid = flat(300, 5000);
  std::istringstream text(route_drawing({grid}, around_the_edge(grid), {80, 24, false}));
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  EXPECT_EQ(lines.front(), 'S' + std::string(79, '*'));
  EXPECT_EQ(lines.at(4), std::string(79, ' ') + 'E');
  EXPECT_THAT(lines.at(5), testing::EndsWith("1:63"));
}

}  // namespace
}  // namespace lowroad

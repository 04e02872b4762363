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

Scene bare_scene(const Ground& ground, std::span<const Cell> cells = {}) {
  Scene scene{.ground = ground, .has_legend = false};
  if (cells.empty()) return scene;
  scene.routes = {cells};
  scene.starts = {"Start", {{cells.first(1)}}};
  scene.goals = {"Goal", {{cells.last(1)}}};
  return scene;
}

TEST(Picture, ShowsCostsWallsTheRouteAndItsEnds) {
  const Image image = picture_of(bare_scene({{costs.data(), 2, 3}}, route));
  EXPECT_EQ(middle_of(image, {0, 0}), start_colour);
  EXPECT_EQ(middle_of(image, {0, 1}), wall_colour);
  EXPECT_EQ(middle_of(image, {0, 2}), cost_colour(1));
  EXPECT_EQ(middle_of(image, {1, 1}), route_colour);
  EXPECT_EQ(middle_of(image, {1, 2}), goal_colour);
}

TEST(Picture, KeepsTheRouteVisibleAtAnySize) {
  for (const GridView& grid :
       {flat(5, 5), flat(1, 100'000), flat(100'000, 1), flat(20'000, 20'000)}) {
    const Image image = picture_of(bare_scene({grid}, around_the_edge(grid)), 600);
    const int longest = std::max(image.width, image.height);
    EXPECT_THAT(longest, testing::AllOf(testing::Ge(300), testing::Le(600)));
    EXPECT_GT(std::ranges::count(image.pixels, route_colour), longest / 2);
    EXPECT_GT(std::ranges::count(image.pixels, start_colour), 20);
    EXPECT_GT(std::ranges::count(image.pixels, goal_colour), 20);
  }
}

TEST(Picture, TellsUnreachedGroundFromWalls) {
  constexpr std::array<double, 6> totals{infinity, infinity, 9, 0, 3, 7};
  Scene scene = bare_scene({{costs.data(), 2, 3}});
  scene.values.emplace(totals.data(), 2, 3);
  const Image image = picture_of(scene);
  EXPECT_EQ(middle_of(image, {0, 0}), blank_colour);
  EXPECT_EQ(middle_of(image, {0, 1}), wall_colour);
  EXPECT_EQ(middle_of(image, {1, 0}), cost_colour(0));
}

TEST(Picture, TellsNodataFromWalls) {
  constexpr std::array<double, 6> walled{1, infinity, infinity, 2, 3, 4};
  const Image image =
      picture_of(bare_scene({.grid = {walled.data(), 2, 3}, .given = {{costs.data(), 2, 3}}}));
  EXPECT_EQ(middle_of(image, {0, 1}), paper_colour);
  EXPECT_EQ(middle_of(image, {0, 2}), wall_colour);
}

TEST(Picture, GivesIdsColoursThatDiffer) {
  const auto apart = [](Rgb a, Rgb b) {
    return std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
  };
  for (std::size_t id = 0; id < 12; ++id) {
    for (std::size_t other = 0; other < id; ++other)
      EXPECT_GT(apart(id_colour(id), id_colour(other)), 45);
    for (const Rgb other : {wall_colour, blank_colour, paper_colour})
      EXPECT_GT(apart(id_colour(id), other), 90);
  }
}

TEST(Picture, DrawsAnAreaOfAnySize) {
  const GridView grid = flat(5000, 5000);
  const std::vector<Cell> edge = edge_cells(grid, Edge::left);
  Scene scene = bare_scene({grid});
  scene.starts = {"Source", {{edge}}};
  const Image image = picture_of(scene, 500);
  EXPECT_EQ(image.at(0, image.height / 2), start_colour);
}

TEST(Picture, ShadesSlopesThatFaceAwayFromTheLight) {
  constexpr std::array<double, 6> ridge{0, 9, 0, 0, 9, 0};
  const Image image =
      picture_of(bare_scene({.grid = flat(2, 3), .heights = {{ridge.data(), 2, 3}}}));
  EXPECT_GT(middle_of(image, {0, 0}).green, middle_of(image, {0, 1}).green);
  EXPECT_LT(middle_of(image, {0, 2}).green, middle_of(image, {0, 1}).green);
}

TEST(Picture, HasALegendAndAScaleBarOnlyForAGridWithASize) {
  Scene scene{{{costs.data(), 2, 3}}};
  const Image plain = picture_of(scene);
  EXPECT_GT(plain.height, picture_of(bare_scene(scene.ground)).height + 50);
  scene.cell_size = {30, 30};
  EXPECT_GT(std::ranges::count(picture_of(scene).pixels, ink_colour),
            std::ranges::count(plain.pixels, ink_colour) + 200);
}

TEST(Picture, TheScaleDarkensEvenly) {
  const auto lightness = [](Rgb c) { return 0.299 * c.red + 0.587 * c.green + 0.114 * c.blue; };
  for (int step = 0; step < 16; ++step) {
    EXPECT_GT(lightness(cost_colour(step / 16.0)), lightness(cost_colour((step + 1) / 16.0)) + 4);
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

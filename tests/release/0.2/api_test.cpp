// Every public declaration that 0.2 added, used as a program written against it may use it.

#include <gtest/gtest.h>

#include <array>
#include <lowroad/lowroad.hpp>

namespace {

using namespace lowroad;

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr std::array costs{1, 9, 1, 2, 3, 1};

static_assert(Field::source == 0 && Field::unreachable == 255);
static_assert(std::derived_from<LiveField, Field>);
static_assert(std::same_as<Place, std::vector<Cell>>);
static_assert(static_cast<int>(Slope::table) == 3 && static_cast<int>(Pairs::tree) == 3 &&
              static_cast<int>(SpeedUnit::metres_per_second) == 2 &&
              static_cast<int>(Prepare::never) == 2 &&
              static_cast<int>(Reason::past_max_cost) == 4);

TEST(Release02, RulesDescribeRealGround) {
  const std::array speeds{6.0, 6.0};
  const std::array heights{0, 5};
  const std::array on_foot{0, 0};
  const Rules rules{Moves::four(),
                    Model::length,
                    Diagonals::one_open,
                    {},
                    {},
                    inf,
                    0,
                    std::nullopt,
                    false,
                    {RowLengths{50, 1, 1, 1, 1}},
                    2,
                    GridView(heights.data(), 1, 2),
                    {{-9999, -9999}},
                    2,
                    Slope::table,
                    {SlopeFactor{0, 1}, SlopeFactor{0.2, 3}},
                    MaxSlope{0.1, 0.5},
                    GridView(on_foot.data(), 1, 2),
                    SpeedUnit::km_per_hour,
                    0};
  EXPECT_DOUBLE_EQ(solve({speeds.data(), 1, 2}, rules).total, 2);
  EXPECT_NE(Slope::none, Slope::tobler);
  EXPECT_NE(Slope::naismith, Slope::tobler);
  EXPECT_NE(SpeedUnit::miles_per_hour, SpeedUnit::km_per_hour);

  const Degrees degrees{0, -1, 1, Ellipsoid{6378137, 0}};
  EXPECT_NEAR(geodesic_lengths(degrees, 2)[0].across, 111319.49, 0.01);
  EXPECT_NEAR(geodesic_lengths(degrees, 2, Moves::four())[0].down, 111319.49, 0.01);
}

TEST(Release02, FieldsAreFollowed) {
  const GridView grid(costs.data(), 2, 3);
  std::array<float, 6> totals{};
  const Field found =
      field(grid, Cell{}, {}, {}, FieldExtras{false, true, true, FieldOut(std::span(totals))});
  EXPECT_EQ(totals[5], 7);
  EXPECT_EQ(found.directions()[3], 7);
  std::array agents{Cell{1, 2}};
  found.step(agents);
  EXPECT_EQ(found.step(agents[0]), (Cell{1, 0}));
  EXPECT_EQ(sources_from(grid).size(), 6U);
  EXPECT_EQ(waypoints_of(solve(grid).cells).size(), 3U);
}

TEST(Release02, BlockedGoalsAreApproached) {
  const GridView grid(costs.data(), 2, 3);
  const Rules rules{.walls = {{3, 9}}};
  const std::array starts{Source{}};
  const std::array goals{Cell{1, 2}};
  const auto [route, reached] = solve_closest(grid, starts, goals, rules, {});
  EXPECT_TRUE(route.total == 3 && !reached);
  EXPECT_EQ(why_no_route(grid, starts, goals, rules, {}), Reason::cut_off);
  const Solver solver(grid, rules, Prepare::now);
  EXPECT_FALSE(solver.solve_closest(starts, goals).reached);
  EXPECT_EQ(solver.why_no_route(starts, std::array{Cell{0, 1}}), Reason::goal_on_wall);
  EXPECT_EQ(solver.why_no_route(std::array{Source{{0, 1}}}, goals), Reason::start_on_wall);
  EXPECT_EQ(solver.why_no_route(starts, std::array{Cell{1, 0}}), Reason::none);
}

TEST(Release02, SolversTakeUpdates) {
  const GridView grid(costs.data(), 2, 3);
  Solver solver(grid, {}, Prepare::automatic);
  LiveField chase = solver.field(Cell{});
  LiveField same = solver.field(std::array{Source{}}, {}, {});
  solver.update(Cell{0, 0}, grid);
  solver.update(Cell{0, 1}, 0);
  solver.update(std::array{Cell{0, 2}}, 0.5);
  solver.update(std::array{Cell{1, 2}}, std::array{2.0});
  solver.prepare();
  chase.refresh();
  same.refresh({});
  EXPECT_EQ(chase.at({1, 2}), 3.5);
  EXPECT_EQ(same.at({1, 2}), 3.5);
}

TEST(Release02, PlacesAreLinked) {
  const GridView grid(costs.data(), 2, 3);
  const std::array places{Place{{0, 0}}, Place{{1, 2}}};
  const auto [found, mosaic] =
      links(grid, places, {}, {}, {}, LinkOptions{Pairs::neighbours, true, true, inf});
  ASSERT_EQ(found.size(), 1U);
  const auto [from, to, total, cells] = found[0];
  EXPECT_TRUE(from == 0 && to == 1U && total == 7 && cells.size() == 4 && mosaic);
  EXPECT_EQ(links(grid, places).links.size(), 1U);
  EXPECT_EQ(links(grid, places, places, {}, {}, {Pairs::all}).links.size(), 4U);
  EXPECT_EQ(links(grid, places, places, {}, {}, {Pairs::nearest}).links.size(), 2U);
}

}  // namespace

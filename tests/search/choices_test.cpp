// Left to itself, a search takes the fast path that suits its ground, and no other.

#include <gtest/gtest.h>

#include "generate/generate.hpp"
#include "scenario.hpp"

namespace lowroad::test {
namespace {

unsigned bits_of(std::initializer_list<FastPath> paths) {
  unsigned bits = 0;
  for (const FastPath path : paths) bits |= 1U << static_cast<unsigned>(path);
  return bits;
}

unsigned paths_across(const GridView& grid, const Rules& rules = {}) {
  return trace_of({}, [&] { return solve(grid, rules); }).paths;
}

class Choices : public testing::Test {
  void SetUp() override {
    if (chosen_kernel() == Kernel::scalar) GTEST_SKIP() << "one lane makes other choices";
  }
};

TEST_F(Choices, ADungeonStaysOnNarrowTiles) {
  EXPECT_EQ(paths_across(generate::dungeon(300, 300, 1).view()),
            bits_of({FastPath::tiles, FastPath::narrow_lanes}));
}

TEST_F(Choices, ALongRouteIsMetFromItsGoalWhichSavesWork) {
  const auto rooms = generate::dungeon(1500, 1500, 1);
  const auto route = [&] {
    return solve(rooms.view(), {750, 400}, {750, 1100}, {}, {.threads = 1});
  };
  EXPECT_LT(trace_of({}, route).effort, 0.8 * trace_of({.bidirectional = false}, route).effort);
}

TEST_F(Choices, AHugeGridOfBytesIsSearchedFromOneSideToSpareMemory) {
  const auto rooms = generate::dungeon(1500, 1500, 1);
  const auto is_met = [&](int side) {
    const GridView overlapping_rows(rooms.view().origin(), CostType::u8, side, side, 101, 1);
    const auto route = [&] { return solve(overlapping_rows, {0, 0}, {600, 600}); };
    return trace_of({}, route).took(FastPath::bidirectional);
  };
  EXPECT_TRUE(is_met(2000));
  EXPECT_FALSE(is_met(10'001));
}

TEST_F(Choices, EvenGroundIsCrossedStraightOrElseGuided) {
  std::vector<float> costs(300 * 300, 0.5F);
  const GridView grid(costs.data(), 300, 300);
  EXPECT_EQ(paths_across(grid), bits_of({FastPath::queue, FastPath::straight}));
  std::fill_n(costs.begin() + 150 * 300, 300, 0.75F);
  EXPECT_EQ(paths_across(grid), bits_of({FastPath::tiles, FastPath::heuristic}));
}

TEST_F(Choices, APlainMazeIsSearchedBreadthFirstAndAMuddyOneByPassages) {
  auto maze = generate::maze(401, 401, 1);
  EXPECT_EQ(paths_across(maze.view()),
            bits_of({FastPath::queue, FastPath::heuristic, FastPath::breadth_first}));
  maze.costs[0] = 3;
  EXPECT_EQ(paths_across(maze.view()),
            bits_of({FastPath::queue, FastPath::heuristic, FastPath::passages}));
}

TEST_F(Choices, AGridTooThinForTilesGoesThroughDialsBuckets) {
  EXPECT_EQ(paths_across(generate::dungeon(2000, 3, 1).view()),
            bits_of({FastPath::queue, FastPath::buckets}));
}

TEST_F(Choices, AProbeSoonLeavesAWideLabyrinthToTheTiles) {
  for (const float cheap : {0.0F, 0.001F}) {
    Dice dice(1);
    std::vector<float> costs(1000 * 1000);
    for (float& cost : costs) cost = dice.below(100) < 65 ? cheap : 200;
    const auto route = [&] { return solve({costs.data(), 1000, 1000}, {}, {.threads = 1}); };
    EXPECT_LT(trace_of({}, route).effort, 2 * trace_of({.method = Method::tiles}, route).effort);
  }
}

TEST_F(Choices, AFieldOnRoughGroundIsMended) {
  const auto rough = generate::dungeon(300, 300, 1);
  const auto totals = [&] { return field(rough.view(), Cell{}, {.moves = Moves::eight()}); };
  EXPECT_EQ(trace_of({}, totals).paths, bits_of({FastPath::tiles, FastPath::mending}));
}

TEST_F(Choices, OnlyWorkThatWouldRepayAHierarchyMakesOne) {
  const auto rooms = generate::dungeon(96, 96, 1);
  Dice dice(1);
  const auto makes_one = [&](std::size_t count, const auto& query,
                             Prepare when = Prepare::automatic) {
    std::vector<Query> queries(count);
    std::ranges::generate(queries, query);
    return trace_of({}, [&] { return Solver(rooms.view(), {}, when).totals(queries); })
        .took(FastPath::hierarchy);
  };
  const auto cell = [&] { return Cell{dice.below(96), dice.below(96)}; };
  const auto anywhere = [&] { return Query{cell(), cell()}; };
  EXPECT_TRUE(makes_one(12'000, anywhere));
  EXPECT_FALSE(makes_one(300, anywhere));
  EXPECT_FALSE(makes_one(12'000, anywhere, Prepare::never));
  EXPECT_FALSE(makes_one(12'000, [&] { return Query{cell(), {5, 5}}; }));
  EXPECT_FALSE(makes_one(12'000, [&] { return Query{{5, 5}, cell()}; }));
  EXPECT_FALSE(makes_one(12'000, [&] {
    const Cell start{dice.below(90), dice.below(90)};
    return Query{start, start + Cell{3, 3}};
  }));
}

TEST_F(Choices, ALongBatchPreparesLandmarksThatSaveWork) {
  const auto terrain = generate::terrain(300, 300, 1);
  Dice dice(1);
  std::vector<Query> queries(1500);
  for (Query& query : queries)
    query = {{dice.below(300), dice.below(300)}, {dice.below(300), dice.below(300)}};
  const auto batch_of = [&](std::size_t count) {
    return [&, count] { return Solver(terrain.view()).totals(std::span(queries).first(count)); };
  };
  const Trace prepared = trace_of({}, batch_of(queries.size()));
  EXPECT_TRUE(prepared.took(FastPath::landmarks));
  EXPECT_LT(prepared.effort,
            0.75 * trace_of({.landmarks = false}, batch_of(queries.size())).effort);
  EXPECT_FALSE(trace_of({}, batch_of(3)).took(FastPath::landmarks));
}

}  // namespace
}  // namespace lowroad::test

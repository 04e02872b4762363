#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "kernels/kernel.hpp"
#include "lowroad/error.hpp"
#include "lowroad/lanes.hpp"

namespace lowroad {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Manholes = std::vector<std::int32_t>;

constexpr double wall = std::numeric_limits<double>::infinity();
constexpr double largest = std::numeric_limits<double>::max();

auto refused_with(const char* words) { return ThrowsMessage<Error>(HasSubstr(words)); }

TEST(Lanes, SolvesTheSample) {
  const LaneRoute route = lanes(Manholes{0, 1, 2, 3, 0});
  EXPECT_EQ(route.total, 2);
  EXPECT_EQ(route.start, 2);
  EXPECT_THAT(route.jumps, ElementsAre(Jump{1, 2, 3}, Jump{2, 3, 1}));
}

TEST(Lanes, ASideLaneIsNotAFreeStart) {
  EXPECT_EQ(lanes(Manholes{0, 2, 0}).total, 1);
  EXPECT_EQ(lanes(Manholes{0, 2, 0}, {.start = LaneRules::any_lane}).total, 0);
}

TEST(Lanes, NeverJumpsOntoAManhole) { EXPECT_EQ(lanes(Manholes{0, 1, 2, 3, 0, 0}).total, 2); }

TEST(Lanes, AdjacentJumpsCannotCrossAManhole) {
  EXPECT_EQ(lanes(Manholes{0, 1, 2, 3, 0}, {.adjacent = true}).blocked_at, 3);
}

TEST(Lanes, AStartOnAManholeIsBlockedAtOnce) {
  Manholes manholes(1000);
  manholes[0] = 2;
  Track track;
  track.add(manholes);
  EXPECT_EQ(track.blocked_at(), 0);
  EXPECT_EQ(track.total(), wall);
}

TEST(Lanes, ALaneThatIsClosedForAgesStaysClosed) {
  Manholes manholes(3'000'000, 2);
  manholes[0] = 0;
  for (const bool adjacent : {false, true}) {
    Track track({.adjacent = adjacent});
    track.add(manholes);
    EXPECT_EQ(track.total(), 1);
  }
}

TEST(Lanes, CrossesThousandsOfLanesAtOnePoint) {
  constexpr int count = 5001;
  std::vector<double> costs(std::size_t{2} * count, 0);
  for (int lane = 0; lane + 1 < count; ++lane) costs[2 * lane + 1] = wall;
  const LaneRoute route =
      lanes({costs.data(), count, 2}, {.start = 1, .switch_cost = 0.1, .adjacent = true});
  double sum = 0;
  for (int jump = 1; jump < count; ++jump) sum += 0.1;
  EXPECT_EQ(route.total, sum);
  EXPECT_EQ(route.jumps.size(), count - 1);
}

TEST(Track, GivesTheBestTotalSoFar) {
  Track track;
  std::vector<double> totals{track.total()};
  for (const std::int32_t manhole : {0, 1, 2, 3, 0}) {
    track.add({&manhole, 1});
    totals.push_back(track.total());
  }
  EXPECT_THAT(totals, ElementsAre(0, 0, 0, 1, 2, 2));
  EXPECT_EQ(track.points(), 5);
}

TEST(Track, ACopyCanTryAPiece) {
  Track track({.lanes = 2});
  track.add(Manholes{0, 1});
  Track trial = track;
  trial.add(Manholes{2});
  EXPECT_EQ(trial.blocked_at(), 2);
  track.add(Manholes{0, 2});
  EXPECT_EQ(track.total(), 2);
}

TEST(Track, ARefusedPieceChangesNothing) {
  std::vector<int> costs(5000, 1);
  Track track({}, Track::Keep::route);
  track.add({costs.data(), 1, 10});
  costs.back() = -4;
  EXPECT_THAT(
      [&] {
        track.add({costs.data(), 1, 5000});
      },
      refused_with("lane 1 at point 5009 has the negative cost -4"));
  track.add({costs.data(), 1, 5});
  EXPECT_EQ(track.route().total, 14);
  EXPECT_EQ(track.points(), 15);
}

TEST(Track, NamesItsKernel) {
  Track track({.adjacent = true});
  track.add(Manholes{0, 1});
  EXPECT_EQ(track.stats().kernel, name_of(chosen_kernel()));
}

TEST(Track, RefusesWhatMeansNothing) {
  const std::vector<double> costs(4);
  const GridView grid(costs.data(), 2, 2);
  EXPECT_THAT([] { lanes(Manholes{0, 4}); }, refused_with("point 1 has a manhole in lane 4"));
  EXPECT_THAT([] { lanes(Manholes{-1}); }, refused_with("lane -1"));
  EXPECT_THAT([] { lanes(Manholes{}); }, refused_with("no points"));
  EXPECT_THAT([] { lanes(Manholes{0}, {.lanes = 0}); }, refused_with("lanes, not 0"));
  EXPECT_THAT([] { lanes(Manholes{0}, {.start = 4}); }, refused_with("the start is lane 4"));
  EXPECT_THAT([] { lanes(Manholes{0}, {.switch_cost = -1}); }, refused_with("switch cost"));
  EXPECT_THAT([&] { lanes(grid, {.lanes = 3}); }, refused_with("has 2 rows"));
  Track track;
  track.add(grid);
  EXPECT_THAT([&] { track.add(Manholes{0}); }, refused_with("cannot go on"));
  EXPECT_THAT([&] { return track.route(); }, refused_with("keep its route"));
}

TEST(Track, RefusesATotalThatItCannotHold) {
  const std::vector<double> whole{0, 0x1p52, 0x1p52};
  const std::vector<double> real{0.5, 0x1p52, 0x1p52};
  const std::vector<double> vast{0.5, largest, largest};
  EXPECT_THAT([&] { lanes({whole.data(), 1, 3}); }, refused_with("2^53"));
  EXPECT_EQ(lanes({real.data(), 1, 3}).total, 0x1p53);
  for (const bool adjacent : {false, true}) {
    EXPECT_THAT(
        [&] {
          lanes({vast.data(), 1, 3}, {.adjacent = adjacent});
        },
        refused_with("too large for a double"));
  }
}

}  // namespace
}  // namespace lowroad

// Seeded random tracks, whole and in pieces, against a brute-force search on every kernel.

#include "brute_force.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string>

#include "../forced_kernel.hpp"
#include "generate/generate.hpp"
#include "kernels/kernel.hpp"

namespace lowroad::testing {
namespace {

using generate::Random;

template <typename T, std::size_t Count>
T one_of(const std::array<T, Count>& choices, Random& random) {
  return choices[random.up_to(Count - 1)];
}

int draw(Random& random, int most) { return static_cast<int>(random.up_to(most)); }

LaneRules random_rules(Random& random) {
  const int lanes = one_of(std::array{1, 2, 3, 3, 3, 4, 5, 7, 8, 9, 17, 33}, random);
  LaneRules rules{.lanes = lanes};
  rules.start = one_of(std::array<std::optional<int>, 3>{std::nullopt, LaneRules::any_lane,
                                                         1 + draw(random, lanes - 1)},
                       random);
  rules.switch_cost = one_of(std::array{0.0, 0.1, 1.0, 1.0, 2.7, 40.0}, random);
  rules.adjacent = draw(random, 1) == 1;
  return rules;
}

/// Calls `check` on each kernel, and expects the route that it returns to be the same on all.
template <typename Check>
void on_every_kernel(const Check& check) {
  std::optional<LaneRoute> first;
  for (const Kernel kernel : runnable_kernels()) {
    const std::string name(name_of(kernel));
    SCOPED_TRACE(name);
    const test::ForcedKernel forced(name);
    const LaneRoute route = check();
    if (!first) first = route;
    EXPECT_EQ(route.start, first->start);
    EXPECT_EQ(route.jumps, first->jumps);
  }
}

/// Feeds a track of each kind through `add(track, first, count)`, and compares them with `whole`.
template <typename Add>
void expect_same_in_pieces(const LaneRoute& whole, const LaneRules& rules, int points,
                           Random& random, const Add& add) {
  for (const Track::Keep keep : {Track::Keep::total, Track::Keep::route}) {
    Track track(rules, keep);
    for (int first = 0, count = 0; first < points; first += count) {
      count = 1 + draw(random, draw(random, 1) == 0 ? 0 : points - first - 1);
      add(track, first, count);
    }
    EXPECT_EQ(track.total(), whole.total);
    EXPECT_EQ(track.blocked_at(), whole.blocked_at);
    if (keep == Track::Keep::route) {
      EXPECT_EQ(track.route().jumps, whole.jumps);
    }
  }
}

TEST(LanesAgainstBruteForce, Manholes) {
  for (int seed = 0; seed < 1500 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const LaneRules rules = random_rules(random);
    const int points = 1 + draw(random, seed % 3 == 0 ? 300 : 12);
    std::vector<std::int32_t> manholes(points);
    LaneCosts costs(*rules.lanes, std::vector<double>(points));
    for (int point = 0; point < points; ++point) {
      manholes[point] = seed % 2 == 0 && point % 2 == 0 ? 0 : draw(random, *rules.lanes);
      if (manholes[point] != 0) costs[manholes[point] - 1][point] = wall;
    }
    LaneRules counting = rules;
    counting.switch_cost = 1;
    const LaneRoute fewest = brute_force(costs, counting);
    on_every_kernel([&] {
      LaneRoute route = lanes(manholes, rules);
      EXPECT_EQ(route.blocked_at, fewest.blocked_at);
      EXPECT_EQ(route.total, fewest ? fewest.total * rules.switch_cost : wall);
      if (route) {
        EXPECT_EQ(follow(route, costs, counting), fewest.total);
      }
      expect_same_in_pieces(route, rules, points, random, [&](Track& track, int first, int count) {
        track.add(std::span(manholes).subspan(first, count));
      });
      return route;
    });
  }
}

// These are long enough for the 16-bit path, and its limits lie among these switch costs.
TEST(LanesAgainstBruteForce, LongTracksOfBytes) {
  for (int seed = 0; seed < 120 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    LaneRules rules = random_rules(random);
    rules.switch_cost = one_of(std::array{0.0, 1.0, 7.0, 60.0, 490.0, 16'000.0, 40'000.0}, random);
    const int rows = *rules.lanes;
    const int points = 2048 / rows + 64 + draw(random, 400);
    auto grid = generate::dungeon(rows, points, seed, 255);
    LaneCosts costs(rows, std::vector<double>(points));
    for (int cell = 0; cell < rows * points; ++cell) {
      // One lane at an edge is far better, so that the others fall as far behind as they can.
      if (seed % 2 == 0)
        grid.costs[cell] =
            cell / points == (seed % 4 == 0 ? 0 : rows - 1) && cell % points < points - 70
                ? 0
                : 255 - cell % 2;
      costs[cell / points][cell % points] = grid.costs[cell];
    }
    const double best = brute_force(costs, rules).total;
    on_every_kernel([&] {
      Track track(rules);
      track.add(grid.view());
      EXPECT_EQ(track.total(), best);
      EXPECT_EQ(track.points(), points);
      return lanes(grid.view(), rules);
    });
  }
}

template <typename T>
class GridLanesAgainstBruteForce : public ::testing::Test {};
using CostTypes =
    ::testing::Types<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                     std::int32_t, std::uint64_t, std::int64_t, float, double>;
TYPED_TEST_SUITE(GridLanesAgainstBruteForce, CostTypes);

TYPED_TEST(GridLanesAgainstBruteForce, InEitherOrder) {
  using T = TypeParam;
  constexpr std::ptrdiff_t size = sizeof(T);
  constexpr T declared_wall = std::is_signed_v<T> ? static_cast<T>(-1) : T{127};
  constexpr T any_wall =
      std::is_floating_point_v<T> ? std::numeric_limits<T>::quiet_NaN() : declared_wall;
  for (int seed = 0; seed < 200 && !this->HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    LaneRules rules = random_rules(random);
    const int rows = *rules.lanes;
    const int points = 1 + draw(random, seed % 4 == 0 ? 150 : 12);
    const int wall_percent = one_of(std::array{0, 0, 3, 30}, random);
    const double most = one_of(std::array{2.0, 100.0}, random);
    if (wall_percent > 0) rules.walls = {{double{declared_wall}, double{declared_wall}}};
    const int row_step = seed % 3 == 0 ? 1 : points;
    const int col_step = seed % 3 == 0 ? rows : 1;
    std::vector<T> stored(static_cast<std::size_t>(rows) * points);
    LaneCosts costs(rows, std::vector<double>(points, wall));
    for (int cell = 0; cell < rows * points; ++cell) {
      T& value = stored[cell / points * row_step + cell % points * col_step];
      value = cell % 2 == 0 ? any_wall : declared_wall;
      if (draw(random, 99) < wall_percent) continue;
      value = static_cast<T>(random.fraction() * most);
      costs[cell / points][cell % points] = static_cast<double>(value);
    }
    const auto piece = [&](int first, int count) {
      return GridView(&stored[first * col_step], cost_type_of<T>(), rows, count, row_step * size,
                      col_step * size);
    };
    const LaneRoute best = brute_force(costs, rules);
    on_every_kernel([&] {
      LaneRoute route = lanes(piece(0, points), rules);
      EXPECT_EQ(route.blocked_at, best.blocked_at);
      EXPECT_EQ(route.total, best.total);
      if (route) {
        EXPECT_EQ(follow(route, costs, rules), best.total);
      }
      expect_same_in_pieces(route, rules, points, random, [&](Track& track, int first, int count) {
        track.add(piece(first, count));
      });
      return route;
    });
  }
}

}  // namespace
}  // namespace lowroad::testing

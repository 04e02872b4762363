// Parts whose faults would cost only time, so that no route or field would show them.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "graph/box.hpp"
#include "kernels/reductions.hpp"
#include "scenario.hpp"
#include "search/tiles/tile_queue.hpp"

namespace lowroad::test {
namespace {

TEST(TileQueue, GivesTheLowestTilesThatWait) {
  const std::uint8_t one = 1;
  const Graph graph({&one, CostType::u8, 900, 900, 0, 0}, {});
  for (unsigned seed = first_seed(); seed < first_seed() + 20; ++seed) {
    Dice dice(seed);
    const TileMap map(graph, Width::narrow);
    TileQueue queue(map);
    std::map<std::uint32_t, TileKey> waiting;
    const int spread = dice.pick({3, 1000, 1'000'000});
    for (TileKey front = 1000; front < 1200; ++front) {
      for (int count = dice.below(60); count > 0; --count) {
        const Wake wake{{dice.below(map.rows()), dice.below(map.cols())},
                        front * (spread / 100 + 1) + static_cast<TileKey>(dice.below(spread))};
        if (~wake.key <= map.state(wake.tile).urgency) continue;
        map.state(wake.tile).urgency = ~wake.key;
        waiting[map.id(wake.tile)] = wake.key;
        queue.push(wake);
      }
      std::vector<TileKey> expected;
      expected.reserve(waiting.size());
      for (const auto& [id, key] : waiting) expected.push_back(key);
      std::ranges::sort(expected);
      ASSERT_LE(queue.lowest_key(), expected.empty() ? no_key : expected.front());
      std::vector<Wake> taken(static_cast<std::size_t>(dice.pick({1, 8, 32})));
      expected.resize(std::min(expected.size(), taken.size()));
      taken.resize(queue.take(taken, no_key));
      std::vector<TileKey> got;
      for (const Wake wake : taken) {
        got.push_back(wake.key);
        map.state(wake.tile).urgency = 0;
        waiting.erase(map.id(wake.tile));
      }
      std::ranges::sort(got);
      ASSERT_EQ(got, expected) << "seed " << seed;
    }
  }
}

TEST(Survey, IsTheSameOnEveryKernelAsCellByCell) {
  for (unsigned seed = first_seed(); seed < first_seed() + 400; ++seed) {
    const Scenario s(seed, 90);
    const Walls walls(s.grid.type(), s.rules.walls);
    Tally expected;
    box_of(s.grid).for_each_cell([&](Cell cell) {
      const double cost = walls.cost_of(s.grid.at(cell));
      if (cost < inf) expected.add({cost, cost, cost, 1, cost == std::floor(cost)});
    });
    for (const Kernel kernel : runnable_kernels()) {
      SCOPED_TRACE("seed " + std::to_string(seed) + " on " + std::string(name_of(kernel)));
      const Tally got = tally_costs(kernel, s.grid, walls);
      ASSERT_EQ(got.open, expected.open);
      if (got.open == 0) continue;
      ASSERT_EQ(std::tuple(got.lowest, got.highest, got.whole),
                std::tuple(expected.lowest, expected.highest, expected.whole));
      ASSERT_NEAR(got.sum, expected.sum, expected.sum / 1000);
    }
  }
}

}  // namespace
}  // namespace lowroad::test

// Searches by blocks give the bytes of the reference.

#include <gtest/gtest.h>

#include <vector>

#include "analysis/field_data.hpp"
#include "on_disk.hpp"
#include "scenario.hpp"

namespace lowroad::test {
namespace {

/// Tiny and uneven, down to blocks that a knight can jump.
std::vector<int> random_sides(Dice& dice) {
  std::vector<int> sides(static_cast<std::size_t>(1 + dice.below(5)));
  const int longest = dice.pick({4, 12, 40, 70});
  for (int& side : sides) side = 1 + dice.below(longest);
  return sides;
}

Tuning in_blocks(Dice& dice, const std::vector<int>& sides) {
  static const std::vector<NamedTuning> paths = every_fast_path();
  Tuning tuning = paths[dice.below(static_cast<int>(paths.size()))].tuning;
  tuning.threads = dice.pick({1, 1, 3});
  tuning.block_sides = sides;
  return tuning;
}

std::vector<double> stored_totals(const Field& found) {
  return values_of(Field::Data::of(found).totals);
}

/// What `call(grid, rules)` gives in blocks, and by the reference in memory.
template <typename Call>
auto both_ways(const GridView& grid, const Rules& rules, const OnDisk& disk, const Tuning& tuning,
               const Call& call) {
  return std::pair(with(tuning, [&] { return call(disk.grid, disk.rules); }),
                   with(by_reference, [&] { return call(grid, rules); }));
}

void expect_same_field(const GridView& grid, std::span<const Source> sources, const Rules& rules,
                       bool toward, const Tuning& tuning) {
  const OnDisk disk(grid, rules);
  const bool has_directions = rules.turn_cost == 0 && rules.moves != Moves::any();
  const auto [got, expected] = both_ways(grid, rules, disk, tuning, [&](auto costs, auto& under) {
    Field found = field(costs, sources, under, {}, {true, true, toward});
    if (has_directions) static_cast<void>(found.directions());
    return found;
  });
  const Field::Data& ours = Field::Data::of(got);
  const Field::Data& theirs = Field::Data::of(expected);
  ASSERT_TRUE(ours.totals.is_on_disk());
  ASSERT_EQ(first_difference(stored_totals(got), expected.totals()), "");
  ASSERT_EQ(values_of(ours.nearest), values_of(theirs.nearest));
  if (!has_directions) return;
  ASSERT_EQ(values_of(ours.directions), values_of(theirs.directions));
}

Scenario::Angles angles_for(unsigned seed) {
  return seed % 5 == 0 ? Scenario::Angles::any : Scenario::Angles::of_moves;
}

TEST(Blocks, GiveTheReferencesFieldsRoutesAndCorridors) {
  for (unsigned seed = first_seed(); seed < first_seed() + some_of(700) && !HasFailure(); ++seed) {
    Scenario s(seed, seed % 4 == 0 ? 90 : 36, angles_for(seed));
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + s.describe());
    const std::vector<int> sides = random_sides(s.dice);
    const Tuning tuning = in_blocks(s.dice, sides);
    std::vector<Source> sources = s.starts;
    if (s.dice.one_in(5)) sources[0].total = -20.5;
    expect_same_field(s.grid, sources, s.rules, s.toward, tuning);

    const OnDisk disk(s.grid, s.rules, s.dice.pick({0, 1 << 30}));
    const auto [got, expected] =
        both_ways(s.grid, s.rules, disk, tuning, [&](auto grid, auto& rules) {
          return solve_closest(grid, s.starts, s.goals, rules).route;
        });
    EXPECT_EQ(std::tie(got.outcome, got.total, got.cells),
              std::tie(expected.outcome, expected.total, expected.cells));

    const double within = s.dice.pick({0.0, 7.0, inf});
    const auto [band, expected_band] =
        both_ways(s.grid, s.rules, disk, tuning, [&](auto grid, auto& rules) {
          return corridor(grid, s.starts, s.goals, rules, {}, within).excess;
        });
    EXPECT_EQ(first_difference(stored_totals(band), expected_band.totals()), "");
  }
}

TEST(Blocks, GiveTheReferencesLinksAndMosaics) {
  for (unsigned seed = first_seed(); seed < first_seed() + some_of(180) && !HasFailure(); ++seed) {
    Scenario s(seed, 40, angles_for(seed));
    SCOPED_TRACE(s.describe());
    std::vector<Place> places(static_cast<std::size_t>(2 + s.dice.below(4)));
    for (Place& place : places) place = {s.dice.cell_of(s.grid), s.dice.cell_of(s.grid)};
    const LinkOptions wanted{s.dice.pick({Pairs::all, Pairs::nearest, Pairs::neighbours}), true,
                             true, s.dice.pick({0.0, 9.0, inf})};
    const std::vector<int> sides = random_sides(s.dice);
    const OnDisk disk(s.grid, s.rules);
    const auto [got, expected] = both_ways(
        s.grid, s.rules, disk, in_blocks(s.dice, sides),
        [&](auto grid, auto& rules) { return links(grid, places, {}, rules, {}, wanted); });
    ASSERT_EQ(got.links.size(), expected.links.size());
    for (std::size_t at = 0; at < got.links.size(); ++at) {
      const auto parts = [at](const Links& found) {
        const Link& link = found.links[at];
        return std::tie(link.from, link.to, link.total, link.cells);
      };
      EXPECT_EQ(parts(got), parts(expected));
    }
    EXPECT_EQ(first_difference(stored_totals(got.mosaic.value()), expected.mosaic.value().totals()),
              "");
  }
}

TEST(Blocks, SettleTiesAndFreePlateausAcrossTheirEdges) {
  constexpr int side = 50;
  for (unsigned seed = first_seed(); seed < first_seed() + 60 && !HasFailure(); ++seed) {
    Dice dice(seed);
    std::vector<std::uint8_t> costs(std::size_t{side} * side);
    const int free_in = dice.pick({1, 2, 1000});
    for (std::uint8_t& cost : costs) cost = dice.one_in(free_in) ? 0 : 1;
    const GridView grid(costs.data(), side, side);
    std::vector<Source> sources(12);
    for (Source& source : sources) source.cell = dice.cell_of(grid);
    Rules rules{.moves = dice.pick({Moves::four(), Moves::eight(), Moves::sixteen()})};
    rules.wrap = dice.one_in(2);
    const std::vector<int> sides = random_sides(dice);
    expect_same_field(grid, sources, rules, false, in_blocks(dice, sides));
  }
}

TEST(Blocks, FindNeighboursAndTreesAcrossTheirEdges) {
  constexpr int side = 300;  // More than one window of the search for touching catchments.
  Dice dice(first_seed());
  std::vector<float> costs(std::size_t{side} * side);
  for (float& cost : costs) cost = static_cast<float>(dice.below(9));
  const GridView grid(costs.data(), side, side);
  std::vector<Place> places(12);
  for (Place& place : places) place = {dice.cell_of(grid)};
  const Rules rules{.moves = Moves::eight(), .walls = {{8, 8}}};
  for (const Rules& under : {rules, Rules{.moves = Moves::sixteen(), .wrap = true}}) {
    const OnDisk disk(grid, under, 4'000'000);
    for (const Pairs pairs : {Pairs::neighbours, Pairs::tree}) {
      const auto [got, expected] = both_ways(grid, under, disk, {}, [&](auto ground, auto& given) {
        std::vector<std::tuple<std::size_t, std::optional<std::size_t>, double>> all;
        for (const Link& link : links(ground, places, {}, given, {}, {pairs}).links)
          all.emplace_back(link.from, link.to, link.total);
        return all;
      });
      EXPECT_EQ(got, expected);
    }
  }
}

TEST(Blocks, RefuseTotalsThatOverflow) {
  const std::vector<double> costs(9, 1e308);
  const OnDisk disk({costs.data(), 3, 3}, {});
  EXPECT_THROW(static_cast<void>(field(disk.grid, Cell{})), Error);
  EXPECT_THROW(static_cast<void>(solve(disk.grid)), Error);
}

TEST(Blocks, AreSharedAmongThreads) {
  constexpr int side = 200;
  Dice dice(1);
  std::vector<float> costs(std::size_t{side} * side);
  for (float& cost : costs) cost = static_cast<float>(dice.below(4));
  const GridView grid(costs.data(), side, side);
  std::vector<Source> sources(9);
  for (Source& source : sources) source.cell = dice.cell_of(grid);
  const std::vector<int> sides{19, 33};
  expect_same_field(grid, sources, {Moves::eight()}, false, {.threads = 4, .block_sides = sides});
}

TEST(Blocks, FollowACorridorThatCrossesOneEdgeHundredsOfTimes) {
  constexpr int side = 601;
  const std::vector<float> costs = switchback(side, 0.3F);
  const GridView grid(costs.data(), side, side);
  const std::vector<int> sides{side, 290};
  const Rules rules{.walls = {{0, 0}}};
  const OnDisk disk(grid, rules);
  Route got;
  const Trace trace =
      trace_of({.block_sides = sides}, [&] { return got = solve(disk.grid, rules); });
  EXPECT_TRUE(trace.took(FastPath::blocks));
  const Route expected = with(by_reference, [&] { return solve(grid, rules); });
  EXPECT_GT(expected.cells.size(), 300U * side);
  EXPECT_EQ(std::tie(got.total, got.cells), std::tie(expected.total, expected.cells));
}

TEST(Blocks, ResumeWithoutSolvingAgain) {
  constexpr int side = 512;
  Dice dice(1);
  std::vector<float> costs(std::size_t{side} * side);
  for (float& cost : costs) cost = static_cast<float>(1 + 9 * dice.fraction());
  const GridView grid(costs.data(), side, side);
  const OnDisk disk(grid, {Moves::eight()});
  const auto field_on = [&](const GridView& ground) {
    return [&] { return field(ground, Cell{}, disk.rules); };
  };
  const std::vector<int> sides{128};
  const Trace blocks = trace_of({.threads = 1, .block_sides = sides}, field_on(disk.grid));
  EXPECT_TRUE(blocks.took(FastPath::blocks) && blocks.took(FastPath::tiles));
  EXPECT_LT(blocks.effort, 2.5 * trace_of({.threads = 1}, field_on(grid)).effort);
}

}  // namespace
}  // namespace lowroad::test

// The contraction hierarchy, held to the reference solver.

#include <gtest/gtest.h>

#include <cmath>

#include "analysis/links/links.hpp"
#include "analysis/solve.hpp"
#include "generate/generate.hpp"
#include "scenario.hpp"
#include "search/hierarchy/hierarchy.hpp"

namespace lowroad::test {
namespace {

/// Asks a hierarchy with no labels, some or all, as `seed` has it.
Tuning by_hierarchy(unsigned seed) {
  return {.hierarchy = true,
          .labels = std::pair(std::array{0U, 4U, 7U, 31U}[seed % 4], seed % 5 < 3)};
}

struct Answers {
  std::vector<Route> routes;
  std::vector<double> totals;
  int by_hierarchy = 0;
};

Answers answers_of(const GridView& grid, const Rules& rules, std::span<const Query> queries,
                   double spent, const Tuning& tuning) {
  const Solver solver(grid, rules);
  Answers answers{{}, with(tuning, [&] { return solver.totals(queries); })};
  for (const auto& [start, goal] : queries) {
    const std::array starts{Source{start, spent}};
    const auto ask = [&, goals = std::span(&goal, 1)] {
      return answers.routes.emplace_back(solver.solve(starts, goals));
    };
    answers.by_hierarchy += trace_of(tuning, ask).took(FastPath::hierarchy) ? 1 : 0;
  }
  return answers;
}

/// Returns how many routes the hierarchy gave.
int expect_answers_of_reference(const GridView& grid, const Rules& rules, Dice& dice,
                                unsigned seed) {
  std::vector<Query> queries(10);
  for (Query& query : queries) query = {dice.cell_of(grid), dice.cell_of(grid)};
  queries[0].goal = queries[0].start;
  const double spent = dice.pick({0.0, 0.0, 7.0, 0.25});
  const Answers got = answers_of(grid, rules, queries, spent, by_hierarchy(seed));
  const ScopedTuning scope(by_reference);
  for (std::size_t at = 0; at < queries.size(); ++at) {
    const auto [start, goal] = queries[at];
    SCOPED_TRACE(testing::Message() << start << " to " << goal);
    const std::array starts{Source{start, spent}};
    const std::array goals{goal};
    expect_as_cheap(got.routes[at], solve(grid, starts, goals, rules), grid, starts, goals, rules);
    EXPECT_TRUE(is_total_of(got.totals[at], solve(grid, start, goal, rules).total, grid, rules));
  }
  for (const Kernel kernel : runnable_kernels()) {
    SCOPED_TRACE(name_of(kernel));
    Tuning tuning = by_hierarchy(seed);
    tuning.kernel = kernel;
    tuning.threads = 1 + static_cast<int>(kernel) % 3;
    const Answers again = answers_of(grid, rules, queries, spent, tuning);
    EXPECT_EQ(first_difference(again.totals, got.totals), "");
    for (std::size_t at = 0; at < queries.size(); ++at)
      EXPECT_EQ(again.routes[at].cells, got.routes[at].cells);
  }
  return got.by_hierarchy;
}

TEST(Hierarchy, GivesTheReferencesTotalsAndTheSameBytesOnEveryKernel) {
  int given = 0;
  for (unsigned seed = first_seed(); seed < first_seed() + some_of(330) && !HasFailure(); ++seed) {
    Scenario s(seed, 36);
    if (seed % 8 != 0) s.rules.turn_cost = 0;
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + s.describe());
    given += expect_answers_of_reference(s.grid, s.rules, s.dice, seed);
  }
  EXPECT_GT(given, some_of(900));
}

TEST(Hierarchy, IsRightOnFreeGroundAndAmongCostsFarApart) {
  const std::vector<std::vector<double>> grounds{
      {0},          {0, 0, 1},         {0, 0.1, 0.3, inf},        {1e-15, 1, 1e15},
      {1, 1, 1e30}, {0, 1e-30, 1, 2},  {0.1, 0.1, 0.1, 0.1, 1e9}, {1e-320, 3e-320},
      {1, inf},     {3, 4, 0x1p46 + 1}};
  int given = 0;
  for (unsigned seed = first_seed(); seed < first_seed() + some_of(120) && !HasFailure(); ++seed) {
    Dice dice(seed);
    const std::vector<double>& values = grounds[seed / 4 % grounds.size()];
    std::vector<double> costs(20 * 24);
    for (double& cost : costs) cost = values[dice.below(static_cast<int>(values.size()))];
    Rules rules{.moves = dice.pick({Moves::four(), Moves::eight()}),
                .model = static_cast<Model>(seed % 3)};
    if (values.back() == 1e30) costs[0] = 1.5;  // Such a total could not be exact.
    SCOPED_TRACE("seed " + std::to_string(seed));
    given += expect_answers_of_reference({costs.data(), 20, 24}, rules, dice, seed);
  }
  EXPECT_GT(given, some_of(400));
}

TEST(Hierarchy, LeavesTotalsThatAreTooLargeToBeRefused) {
  const std::vector<double> whole(5 * 5, 0x1p51);
  const std::vector<double> real(5 * 5, 1e308);
  EXPECT_THROW(static_cast<void>(Solver({whole.data(), 5, 5}, {}, Prepare::now).solve({}, {4, 4})),
               Error);
  EXPECT_THROW(
      static_cast<void>(
          Solver({real.data(), 5, 5}, {.moves = Moves::eight()}, Prepare::now).solve({}, {4, 4})),
      Error);
}

TEST(Hierarchy, PutsARealTotalOnTheRightSideOfTheLimit) {
  const auto terrain = generate::terrain(20, 20, 1);
  for (int col = 1; col < 20; ++col) {
    Rules rules{.moves = Moves::eight()};
    const double total = solve(terrain.view(), {}, {19, col}, rules).total;
    const double tightest = tightest_max_cost(total, rules);
    for (const double limit : {tightest, std::nextafter(tightest, 0)}) {
      rules.max_cost = limit;
      const Solver solver(terrain.view(), rules, Prepare::now);
      EXPECT_EQ(solver.solve({}, {19, col}).total, limit == tightest ? total : inf);
    }
  }
}

TEST(Hierarchy, CrossesAFreeLakeAsDirectlyAsASearch) {
  const std::vector<int> lake(60 * 60, 0);
  const Solver solver({lake.data(), 60, 60}, {}, Prepare::now);
  EXPECT_EQ(solver.solve({2, 2}, {2, 9}).cells, solve({lake.data(), 60, 60}, {2, 2}, {2, 9}).cells);
}

TEST(Hierarchy, ServesTheRoutesThatAnEditHasNotTouched) {
  const auto maze = generate::maze(41, 41, 1);
  for (const double cost : {20.0, 20.5, inf}) {
    Solver solver(maze.view(), {}, Prepare::now);
    const Route before = solver.solve({}, {40, 40});
    const Cell middle = before.cells[before.cells.size() / 2];
    const Cell short_of_it = before.cells[before.cells.size() / 2 - 1];
    solver.update(middle, cost);
    EXPECT_TRUE(
        trace_of({}, [&] { return solver.solve({}, short_of_it); }).took(FastPath::hierarchy));
    EXPECT_EQ(solver.solve({}, {40, 40}).total, before.total + cost - 1);
  }
}

TEST(Hierarchy, KeepsWithinItsMemoryOrIsNotMade) {
  const auto rooms = generate::dungeon(96, 96, 1);
  const Options options;
  lowroad::Run run(options);
  const Graph graph = surveyed_graph(rooms.view(), {}, run);
  EXPECT_TRUE(make_hierarchy(graph, {.queries = 1e9}, run)->labels.cover_all());
  EXPECT_EQ(make_hierarchy(graph, {.memory = 4 * 2'000'000}, run), nullptr);
  const auto tight = make_hierarchy(graph, {.queries = 1e9, .memory = 4 * 9'000'000}, run);
  ASSERT_NE(tight, nullptr);
  EXPECT_FALSE(tight->labels.cover_all());
  EXPECT_LE(tight->bytes(), 9'000'000U);
}

// Its fronts are large enough to be shared among threads.
TEST(Threads, MakeTheSameHierarchyOfAWideMap) {
  const auto terrain = generate::terrain(136, 136, 1);
  const Rules rules{.moves = Moves::sixteen()};
  std::vector<Query> queries;
  for (int at = 0; at < 136; at += 5) queries.push_back({{0, 0}, {at, 135 - at / 2}});
  const Answers alone =
      answers_of(terrain.view(), rules, queries, 0, {.threads = 1, .hierarchy = true});
  const Answers shared =
      answers_of(terrain.view(), rules, queries, 0, {.threads = 3, .hierarchy = true});
  EXPECT_EQ(first_difference(shared.totals, alone.totals), "");
  const Field expected = field(terrain.view(), Cell{}, rules);
  for (std::size_t at = 0; at < queries.size(); ++at) {
    EXPECT_EQ(shared.routes[at].cells, alone.routes[at].cells);
    EXPECT_TRUE(
        is_total_of(alone.totals[at], expected.at(queries[at].goal), terrain.view(), rules));
  }
}

// The choice shows in real totals' last digits, so it must not depend on how the searches ran.
TEST(Hierarchy, IsMadeAtTheSameQueryOnEveryKernel) {
  const auto terrain = generate::terrain(64, 64, 1);
  const auto first_by_hierarchy = [&](const Tuning& tuning) {
    const Solver solver(terrain.view(), {.moves = Moves::eight()});
    int count = 0;
    const auto ask = [&] { return solver.solve({count % 8, 0}, {63, 63 - count % 7}); };
    while (count < 10'000 && !trace_of(tuning, ask).took(FastPath::hierarchy)) ++count;
    return count;
  };
  const int first = first_by_hierarchy({});
  EXPECT_GT(first, 100);
  EXPECT_LT(first, 10'000);
  for (const Kernel kernel : runnable_kernels())
    EXPECT_EQ(first_by_hierarchy({.kernel = kernel}), first);
}

TEST(Hierarchy, RestsOnAMeanCostThatEveryKernelRoundsAlike) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    const Scenario s(seed, seed % 4 == 0 ? 400 : 40);
    const auto mean = [&] {
      const Options options;
      lowroad::Run run(options);
      return surveyed_graph(s.grid, s.rules, run).survey.mean;
    };
    for (const Kernel kernel : runnable_kernels())
      EXPECT_EQ(with({.kernel = kernel}, mean), mean()) << seed;
  }
}

TEST(Hierarchy, GivesTheLinksThatSearchesDo) {
  int given = 0;
  for (unsigned seed = first_seed(); seed < first_seed() + some_of(300) && !HasFailure(); ++seed) {
    Scenario s(seed, 30);
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + s.describe());
    std::vector<Place> places(5), targets(seed % 3 == 0 ? 3 : 0);
    for (auto* const list : {&places, &targets}) {
      for (Place& place : *list) place = {s.dice.cell_of(s.grid)};
    }
    const LinkOptions wanted{.routes = s.dice.one_in(2)};
    const auto all = [&] { return links(s.grid, places, targets, s.rules, {}, wanted).links; };
    Trace trace;
    Tuning tuning = by_hierarchy(seed);
    tuning.trace = &trace;
    tuning.threads = s.dice.pick({1, 3});
    const std::vector<Link> got = with(tuning, all);
    const std::vector<Link> expected = with(by_reference, all);
    given += trace.took(FastPath::hierarchy) ? 1 : 0;
    ASSERT_EQ(got.size(), expected.size());
    for (std::size_t at = 0; at < got.size(); ++at) {
      ASSERT_EQ(std::tie(got[at].from, got[at].to), std::tie(expected[at].from, expected[at].to));
      const std::array starts{Source{places[got[at].from][0]}};
      const Place& end = (targets.empty() ? places : targets)[got[at].to.value_or(0)];
      expect_as_cheap({Outcome::found, got[at].total, got[at].cells},
                      {Outcome::found, expected[at].total, expected[at].cells}, s.grid, starts, end,
                      s.rules);
    }
  }
  EXPECT_GT(given, some_of(45));
}

TEST(Hierarchy, ServesLinksOnlyWhereItPaysAndFits) {
  const auto maze = generate::maze(101, 101, 1);
  const auto is_made = [&](int count, std::uint64_t memory) {
    Dice dice(1);
    std::vector<Place> places(static_cast<std::size_t>(count));
    for (Place& place : places) place = {{2 * dice.below(50), 2 * dice.below(50)}};
    return trace_of({}, [&] { return links_with({memory}, maze.view(), places, {}, {}, {}, {}); })
        .took(FastPath::hierarchy);
  };
  EXPECT_FALSE(is_made(50, 1'000'000'000));
  EXPECT_FALSE(is_made(500, 1'000'000));
  EXPECT_TRUE(is_made(500, 1'000'000'000));
}

}  // namespace
}  // namespace lowroad::test

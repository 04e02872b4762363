// How a search runs: threads, progress, cancelling and the choice of kernel.

#include <gtest/gtest.h>

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "../forced_kernel.hpp"
#include "analysis/batch.hpp"
#include "analysis/solve.hpp"
#include "generate/generate.hpp"
#include "platform/limits.hpp"
#include "scenario.hpp"

namespace lowroad::test {
namespace {

constexpr int large_side = 1200;

GridView large_grid() {
  static const std::vector<std::uint8_t> costs = [] {
    Dice dice(7);
    std::vector<std::uint8_t> rooms(large_side * large_side);
    for (std::uint8_t& room : rooms) room = static_cast<std::uint8_t>(dice.below(100));
    return rooms;
  }();
  return {costs.data(), large_side, large_side};
}

TEST(Threads, JoinALargeSearchAndChangeNothing) {
  if (usable_cores() == 1) GTEST_SKIP() << "there is only one core";
  Stats stats;
  const Route together = solve(large_grid(), {}, {.threads = 1000, .stats = &stats});
  EXPECT_GT(stats.threads, 1);
  EXPECT_LE(stats.threads, usable_cores());
  EXPECT_EQ(together.cells, solve(large_grid(), {}, {.threads = 1, .stats = &stats}).cells);
  EXPECT_EQ(stats.threads, 1);
}

TEST(Threads, LeaveLittleToOneOfThemWhereThereAreManyCores) {
  const auto costs = generate::dungeon(3000, 3000, 1);
  const auto cells = [&] { return solve(costs.view()).cells; };
  Trace trace;
  EXPECT_EQ(with({.cores = 16, .trace = &trace}, cells), with({.cores = 1}, cells));
  EXPECT_GT(trace.effort_alone, 0);
  EXPECT_LT(trace.effort_alone, trace.effort / 10);
  EXPECT_LT(trace.effort_of_busiest, trace.effort / 6);
}

TEST(Threads, StayOutOfASmallSearch) {
  Stats stats;
  solve(large_grid(), {0, 0}, {100, 100}, {}, {.stats = &stats});
  EXPECT_EQ(stats.threads, 1);
}

#ifndef _WIN32
TEST(Fork, AChildCanSearchOnAllCores) {
  const double expected = solve(large_grid()).total;
  const pid_t child = fork();
  if (child == 0) _exit(solve(large_grid()).total == expected ? 0 : 1);
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}
#endif

// 400 million cells in one row's bytes, which no machine searches before the second report.
GridView endless_grid() { return {large_grid().origin(), CostType::u8, 20'000, 20'000, 0, 1}; }

void expect_cancelled(const Tuning& tuning, const std::function<void(const Options&)>& job) {
  std::vector<double> shares;
  const Options options{.progress = [&, context = std::this_thread::get_id()](double share) {
    EXPECT_EQ(std::this_thread::get_id(), context);
    shares.push_back(share);
    return shares.size() < 2;
  }};
  const ScopedTuning scope(tuning);
  EXPECT_THROW(job(options), Cancelled);
  ASSERT_EQ(shares.size(), 2U);
  EXPECT_TRUE(shares[0] >= 0 && shares[0] <= shares[1] && shares[1] <= 1);
}

void cross_endless_grid(const Options& options) { solve(endless_grid(), {}, options); }

TEST(Progress, CancelsEitherMethod) {
  expect_cancelled({.method = Method::queue}, cross_endless_grid);
  expect_cancelled({.method = Method::tiles, .threads = 1}, cross_endless_grid);
}

TEST(Threads, StopWhenCancelled) {
  expect_cancelled({.threads = 3}, cross_endless_grid);
  const Solver solver(large_grid());
  std::vector<Query> queries(100'000);
  for (int at = 0; at < 100'000; ++at)
    queries[at] = {{at / large_side, at % large_side},
                   {large_side - 1 - at / large_side, at % large_side}};
  expect_cancelled(
      {.threads = 3, .landmarks = false, .hierarchy = false},
      [&](const Options& options) { static_cast<void>(solver.totals(queries, options)); });
  EXPECT_EQ(solver.solve({5, 5}, {90, 9}).cells, solve(large_grid(), {5, 5}, {90, 9}).cells);
}

TEST(Progress, CancelsABatchWithNoLongSearchInIt) {
  Dice dice(1);
  std::vector<Query> queries(10'000'000);
  for (Query& query : queries) query.goal = query.start = dice.cell_of(large_grid());
  const Solver solver(large_grid());
  expect_cancelled({.threads = 1}, [&](const Options& options) {
    static_cast<void>(solver.totals(queries, options));
  });
}

// That stage may end before a report is due, so one is let fall due first.
TEST(Progress, CancelsABatchWhileItSetsAsideQueriesOnWalls) {
  const Options stop_at_once{.threads = 1, .progress = [](double) { return false; }};
  LiveMap walls(large_grid(), {.walls = {{0, 99}}}, Prepare::automatic);
  PreparedMap all_walls(walls);
  lowroad::Run run(stop_at_once);
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  EXPECT_THROW(answer_batch(all_walls, std::vector<Query>(100'000), run), Cancelled);
}

TEST(Threads, ReportWhileAnotherEndsTheBatch) {
  // The last query is endless, and may fall to any thread.
  const Solver solver(endless_grid());
  std::vector<Query> queries(64);
  for (int at = 0; at < 64; ++at) queries[at] = {{at, 0}, {at, 40}};
  queries.back().goal = {19'999, 19'999};
  for (int round = 0; round < 4; ++round) {
    expect_cancelled({.threads = 4, .landmarks = false}, [&](const Options& options) {
      static_cast<void>(solver.totals(queries, options));
    });
  }
}

TEST(Kernels, TheVariableForcesOneThatCanRun) {
  Stats stats;
  for (const Kernel kernel : runnable_kernels()) {
    const ForcedKernel forced(name_of(kernel));
    solve(large_grid(), {0, 0}, {40, 40}, {}, {.stats = &stats});
    EXPECT_EQ(stats.kernel, name_of(kernel));
  }
  const ForcedKernel unknown("abacus");
  EXPECT_THROW(solve(large_grid()), Error);
}

}  // namespace
}  // namespace lowroad::test

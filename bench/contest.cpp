#include "contest.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <limits>
#include <optional>

namespace lowroad::bench {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

struct Contest {
  std::string name, baseline_name;
  std::function<Contestants()> make;
  double tolerance;
  std::array<double, 2> best_seconds{never, never};
};

// Only the contest in progress holds its grid and its baseline's answer.
struct Arena {
  const Contest* contest = nullptr;
  Contestants contestants;
  std::optional<std::vector<double>> expected;
};

std::deque<Contest> contests;
Arena arena;
bool all_agreed = true;

bool agree(const std::vector<double>& got, const std::vector<double>& expected, double tolerance) {
  return std::equal(
      got.begin(), got.end(), expected.begin(), expected.end(),
      [=](double a, double b) { return a == b || std::abs(a - b) <= tolerance * std::min(a, b); });
}

void time_one(benchmark::State& state, Contest& contest, bool is_lowroad) {
  if (arena.contest != &contest) {
    arena = {};
    arena = {&contest, contest.make(), std::nullopt};
  }
  const auto& [baseline, lowroad] = arena.contestants;
  std::function<std::vector<double>()> answer;
  while (state.KeepRunning()) {
    answer = {};
    const auto began = std::chrono::steady_clock::now();
    answer = is_lowroad ? lowroad() : baseline();
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
    state.SetIterationTime(spent.count());
    double& best = contest.best_seconds.at(is_lowroad ? 1 : 0);
    best = std::min(best, spent.count());
  }
  if (!arena.expected) arena.expected = is_lowroad ? baseline()() : answer();
  if (is_lowroad && !agree(answer(), *arena.expected, contest.tolerance)) {
    state.SkipWithError("the answers differ");
    all_agreed = false;
  }
}

}  // namespace

void add_contest(const std::string& name, const std::string& baseline_name,
                 std::function<Contestants()> make, double tolerance) {
  Contest& contest =
      contests.emplace_back(Contest{name, baseline_name, std::move(make), tolerance});
  for (const bool is_lowroad : {false, true}) {
    const std::string full_name = name + '/' + (is_lowroad ? "lowroad" : baseline_name);
    benchmark::RegisterBenchmark(full_name.c_str(), time_one, std::ref(contest), is_lowroad)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
}

int run_contests(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return EXIT_FAILURE;
  benchmark::RunSpecifiedBenchmarks();
  std::puts("\nBest times:");
  for (const Contest& contest : contests) {
    const auto [theirs, ours] = contest.best_seconds;
    if (theirs == never || ours == never) continue;
    std::printf("%-34s %11.3f ms, %11.3f ms by %-12s %6.2f times as fast\n", contest.name.c_str(),
                ours * 1e3, theirs * 1e3, contest.baseline_name.c_str(), theirs / ours);
  }
  return all_agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace lowroad::bench

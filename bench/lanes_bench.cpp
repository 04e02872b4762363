// Tracks, beside the plain table that anyone would write first. Each pair of lines is
// "JOB/LANES/table" and "JOB/LANES/lowroad", and the two must agree on the total.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "generate/generate.hpp"
#include "lowroad/lanes.hpp"

namespace lowroad {
namespace {

constexpr double wall = std::numeric_limits<double>::infinity();
constexpr std::int32_t points = 50'001;
constexpr std::uint64_t seed = 1;

/// One total for each lane, in scalar code that takes O(lanes) a point and checks nothing.
template <typename Cost>
double plain_table(const LaneRules& rules, const Cost& cost) {
  const std::int32_t lanes = *rules.lanes;
  const double price = rules.switch_cost;
  std::vector<double> totals(lanes, wall);
  totals[(lanes - 1) / 2] = 0;
  double best = 0;
  for (std::int32_t point = 0; point + 1 < points; ++point) {
    const auto offer = [&](std::int32_t lane, double total) {
      if (cost(lane, point) < wall) totals[lane] = std::min(totals[lane], total + price);
    };
    if (rules.adjacent) {
      for (std::int32_t lane = 1; lane < lanes; ++lane) offer(lane, totals[lane - 1]);
      for (std::int32_t lane = lanes - 2; lane >= 0; --lane) offer(lane, totals[lane + 1]);
    }
    double next_best = wall;
    for (std::int32_t lane = 0; lane < lanes; ++lane) {
      if (!rules.adjacent) offer(lane, best);
      totals[lane] += cost(lane, point + 1);
      next_best = std::min(next_best, totals[lane]);
    }
    best = next_best;
  }
  return best;
}

template <typename Piece>
double with_lowroad(const LaneRules& rules, const Piece& piece) {
  Track track(rules);
  track.add(piece);
  return track.total();
}

using Solve = std::function<double()>;

void add_pair(const std::string& job, const LaneRules& rules, const Solve& table,
              const Solve& ours) {
  for (const auto& [method, solve] : {std::pair("/table", table), std::pair("/lowroad", ours)}) {
    const std::string name = job + '/' + std::to_string(*rules.lanes) + method;
    benchmark::RegisterBenchmark(name.c_str(), [=, run = solve](benchmark::State& state) {
      double total = 0;
      while (state.KeepRunning()) benchmark::DoNotOptimize(total = run());
      state.SetItemsProcessed(state.iterations() * points);
      if (total < wall && total == table()) return;
      std::fprintf(stderr, "%s: the total %.17g is wrong\n", name.c_str(), total);
      std::exit(EXIT_FAILURE);
    })->Unit(benchmark::kMicrosecond);
  }
}

void add_manholes(const std::string& job, const LaneRules& rules) {
  generate::Random random(seed);
  std::vector<std::int32_t> manholes = generate::track(points - 1, *rules.lanes, random);
  // Manholes at two points in a row can pen in a player who makes only adjacent jumps.
  for (std::int32_t point = 0; rules.adjacent && point < points; point += 2) manholes[point] = 0;
  const auto cost = [manholes](std::int32_t lane, std::int32_t point) {
    return manholes[point] == lane + 1 ? wall : 0.0;
  };
  add_pair(
      job, rules, [=] { return plain_table(rules, cost); },
      [=] { return with_lowroad(rules, manholes); });
}

template <typename T>
void add_grid(const std::string& job, const LaneRules& rules) {
  const auto rooms = generate::dungeon(*rules.lanes, points, seed).costs;
  const auto costs = std::make_shared<std::vector<T>>(rooms.begin(), rooms.end());
  if constexpr (std::is_floating_point_v<T>) {
    for (T& cost : *costs) cost *= T{1.01F};
  }
  const auto cost = [data = costs->data()](std::int32_t lane, std::int32_t point) {
    return static_cast<double>(data[static_cast<std::size_t>(lane) * points + point]);
  };
  add_pair(
      job, rules, [=] { return plain_table(rules, cost); },
      [=] { return with_lowroad(rules, GridView(costs->data(), *rules.lanes, points)); });
}

}  // namespace
}  // namespace lowroad

int main(int argc, char** argv) {
  using namespace lowroad;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return EXIT_FAILURE;
  for (const std::int32_t lanes : {3, 64, 4096}) add_manholes("manholes", {.lanes = lanes});
  add_manholes("manholes-adjacent", {.lanes = 64, .adjacent = true});
  add_grid<std::uint8_t>("uint8", {.lanes = 64, .switch_cost = 25});
  add_grid<std::uint8_t>("uint8-adjacent", {.lanes = 64, .switch_cost = 25, .adjacent = true});
  add_grid<float>("float32", {.lanes = 64, .switch_cost = 24.7});
  add_grid<float>("float32-adjacent", {.lanes = 64, .switch_cost = 24.7, .adjacent = true});
  benchmark::RunSpecifiedBenchmarks();
}

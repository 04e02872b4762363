// How a search would spread over more cores than there are. Work is counted, not timed.

#include <benchmark/benchmark.h>

#include "generate/generate.hpp"
#include "lowroad/lowroad.hpp"
#include "search/common/run.hpp"

namespace lowroad::bench {
namespace {

constexpr int side = 8192;

template <typename Job>
void count_work(benchmark::State& state, const Job& job) {
  const auto on = [&](int cores) {
    Trace trace;
    const ScopedTuning tuning({.cores = cores, .trace = &trace});
    job();
    return trace;
  };
  const double on_one = on(1).effort;
  Trace shared;
  for ([[maybe_unused]] const auto round : state) shared = on(static_cast<int>(state.range()));
  state.counters["serial_percent"] = 100 * shared.effort_alone / on_one;
  state.counters["work"] = shared.effort / on_one;
  state.counters["gain_at_best"] = on_one / (shared.effort_alone + shared.effort_of_busiest);
}

void scaling_of_a_route(benchmark::State& state) {
  const auto rooms = generate::dungeon(side, side, 1);
  count_work(state, [&] { return solve(rooms.view()); });
}

void scaling_of_a_field(benchmark::State& state) {
  const auto terrain = generate::terrain(side, side, 1);
  count_work(state, [&] { return field(terrain.view(), Cell{}, {.moves = Moves::eight()}); });
}

BENCHMARK(scaling_of_a_route)->Arg(2)->Arg(16)->Arg(64)->Iterations(1);
BENCHMARK(scaling_of_a_field)->Arg(2)->Arg(16)->Arg(64)->Iterations(1);

}  // namespace
}  // namespace lowroad::bench

BENCHMARK_MAIN();

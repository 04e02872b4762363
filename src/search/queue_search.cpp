#include "search/queue_search.hpp"

#include <algorithm>

#include "search/bucket_front.hpp"
#include "search/queue_loop.hpp"
#include "search/radix_front.hpp"
#include "search/thin_front.hpp"

namespace lowroad {

namespace {

constexpr int longest_walk = 255;

template <Width width, bool Plain, typename Front>
std::size_t run_on_type(const QueueJob& job, Front& front) {
  const CostType type = job.ground.grid.type();
  if (type == CostType::u8) return QueueLoop<std::uint8_t, width, Front, Plain>(job, front).run();
  if (type == CostType::f32) return QueueLoop<float, width, Front, Plain>(job, front).run();
  return QueueLoop<void, width, Front, Plain>(job, front).run();
}

template <typename Front>
std::size_t run_with(const QueueJob& job, Front front) {
  const Steps& steps = job.ground.steps;
  const bool plain =
      steps.directions() == 0x55 && steps.model() != Model::length && !job.task.steering.is_on();
  if (job.totals.width() == Width::narrow) {
    return (plain ? run_on_type<Width::narrow, true, Front>
                  : run_on_type<Width::narrow, false, Front>)(job, front);
  }
  return (plain ? run_on_type<Width::wide, true, Front>
                : run_on_type<Width::wide, false, Front>)(job, front);
}

// No arc leads from one state to a cheaper way into another in the same bucket, so their order is
// free. A steered key rises by less than the arc's cost, so it needs finer buckets.
double bucket_width(const Ground& ground, const Task& task) {
  const bool whole = ground.has_whole_arcs() && is_whole(task.seeds);
  const double safe = std::max(ground.cheapest_arc(), whole ? 1.0 : 0.0);
  return task.steering.is_on() ? safe / 8 : safe;
}

void set_keys(const Ground& ground, const Task& task, std::vector<KeyedArrival>& opening) {
  for (auto& [key, arrival] : opening) {
    const Cell cell = arrival.state.cell;
    key = arrival.total + task.steering.from_cell(cell, ground.cost(cell));
  }
}

}  // namespace

std::vector<KeyedArrival> plant_seeds(const Ground& ground, const Task& task, DenseTotals& totals) {
  std::vector<KeyedArrival> opening;
  for (const Source& seed : task.seeds) {
    for (State state{seed.cell, 0}; state.plane < ground.steps.planes(); ++state.plane) {
      if (seed.total <= task.limit && ground.steps.starts_in(state.plane) &&
          totals.improve(state, seed.total)) {
        opening.push_back({0, {seed.total, state}});
      }
    }
  }
  return opening;
}

std::size_t search_by_queue(const Ground& ground, Task& task, DenseTotals& totals,
                            std::vector<KeyedArrival> opening, Run& run) {
  run.note_queue();
  if (opening.empty()) return 0;
  set_keys(ground, task, opening);
  const auto is_dearer = [](const KeyedArrival& a, const KeyedArrival& b) { return a.key > b.key; };
  const double dearest_key = std::min_element(opening.begin(), opening.end(), is_dearer)->key;
  QueueJob job{ground, task, totals, run, Strides(ground), longest_walk};
  const double width = bucket_width(ground, task);
  const double per_step = ground.dearest_arc() * (task.steering.is_on() ? 2 : 1);
  const double steps_in_ring = (BucketFront::most_buckets - 3) * width / per_step;
  if (!(width > 1e-300 && steps_in_ring >= 1 && dearest_key / width < 0x1p50)) {
    return run_with(job, RadixFront(std::exchange(opening, {}), ground, totals));
  }
  std::sort(opening.begin(), opening.end(), is_dearer);
  job.longest_walk = static_cast<int>(std::min<double>(longest_walk, steps_in_ring - 1));
  return run_with(job, BucketFront(std::move(opening), width, per_step * (job.longest_walk + 1)));
}

Scouting scout(const Ground& ground, Task& task, DenseTotals& totals, std::size_t grace, Run& run) {
  std::vector<KeyedArrival> opening = plant_seeds(ground, task, totals);
  set_keys(ground, task, opening);
  ThinFront front(opening, grace);
  const QueueJob job{ground, task, totals, run, Strides(ground), longest_walk};
  const std::size_t expanded =
      totals.width() == Width::narrow
          ? QueueLoop<void, Width::narrow, ThinFront, false>(job, front).run()
          : QueueLoop<void, Width::wide, ThinFront, false>(job, front).run();
  return {front.is_exact_to(task.last_key()), expanded};
}

double queue_effort_per_state(const Steps& steps, Width width, Breadth breadth) {
  const std::size_t arcs = steps.planes() > 1 ? 8 : std::max<std::size_t>(steps.arcs().size(), 4);
  const double broad_per_arc = width == Width::narrow ? 6 : 12;
  return static_cast<double>(arcs) * (breadth == Breadth::thin ? 3.5 : broad_per_arc);
}

}  // namespace lowroad

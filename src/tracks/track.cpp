#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "graph/rules.hpp"
#include "graph/words.hpp"
#include "lowroad/error.hpp"
#include "lowroad/lanes.hpp"
#include "tracks/cheapest_lanes.hpp"
#include "tracks/trellis.hpp"

namespace lowroad {
namespace {

constexpr std::int32_t usual_lanes = 3;

std::string lane_range(std::int32_t lanes) {
  return lanes == 1 ? "there is only lane 1" : "the lanes are 1 to " + std::to_string(lanes);
}

/// `rules` with their lanes and start filled in and checked.
LaneRules completed(LaneRules rules, std::int32_t default_lanes) {
  const std::int32_t lanes = rules.lanes.value_or(default_lanes);
  if (lanes < 1 || lanes > LaneRules::max_lanes) {
    refuse("a track has 1 to " + std::to_string(LaneRules::max_lanes) + " lanes, not " +
           std::to_string(lanes));
  }
  const std::int32_t start = rules.start.value_or((lanes + 1) / 2);
  if (start != LaneRules::any_lane && (start < 1 || start > lanes)) {
    throw Error(Error::Kind::off_grid,
                "the start is lane " + std::to_string(start) + ", but " + lane_range(lanes));
  }
  rules.lanes = lanes;
  rules.start = start;
  return rules;
}

void require_lanes_exist(Kernel kernel, std::span<const std::int32_t> manholes, std::int32_t lanes,
                         std::int64_t first) {
  if (manholes_within(kernel, manholes, lanes)) return;
  const auto bad = std::find_if(manholes.begin(), manholes.end(),
                                [lanes](std::int32_t lane) { return lane < 0 || lane > lanes; });
  throw Error(Error::Kind::off_grid, "point " + index_text(first + (bad - manholes.begin())) +
                                         " has a manhole in lane " + std::to_string(*bad) +
                                         ", but " + lane_range(lanes));
}

}  // namespace

struct Track::State {
  LaneRules rules;  // As given, until the first points fix the number of lanes.
  Keep keep;
  Kernel kernel;
  std::int64_t points = 0;
  bool priced = false;  // Whether the pieces are grids.
  // One of these, from the first points on.
  std::optional<CheapestLanes> cheapest = std::nullopt;
  std::optional<Trellis> trellis = std::nullopt;
};

Track::Track(const LaneRules& rules, Keep keep)
    : state_(std::make_unique<State>(State{rules, keep, chosen_kernel()})) {
  if (rules.lanes) completed(rules, *rules.lanes);
  if (!std::isfinite(rules.switch_cost) || rules.switch_cost < 0) {
    refuse("the switch cost must be finite and 0 or more");
  }
  validate(Rules{.walls = rules.walls});
}

Track::Track(const Track& other) : state_(std::make_unique<State>(*other.state_)) {}
Track& Track::operator=(const Track& other) { return *this = Track(other); }
Track::Track(Track&& other) noexcept = default;
Track& Track::operator=(Track&& other) noexcept = default;
Track::~Track() = default;

void Track::add(std::span<const std::int32_t> manholes) {
  State& state = *state_;
  if (state.priced) refuse("a track of costs cannot go on with manholes");
  if (manholes.empty()) return;
  require_lanes_exist(state.kernel, manholes, state.rules.lanes.value_or(usual_lanes),
                      state.points);
  if (state.points == 0) {
    state.rules = completed(state.rules, usual_lanes);
    // Jumps are counted and priced afterwards, so that free jumps are still as few as can be.
    LaneRules counting = state.rules;
    counting.switch_cost = 1;
    if (counting.adjacent) {
      state.trellis.emplace(counting, state.keep, state.kernel);
    } else {
      state.cheapest.emplace(*counting.lanes, *counting.start, state.keep, state.kernel);
    }
  }
  if (state.trellis) {
    state.trellis->add(manholes);
  } else {
    state.cheapest->add(manholes, state.points);
  }
  state.points += std::ssize(manholes);
}

void Track::add(const GridView& costs) {
  State& state = *state_;
  if (state.points > 0 && !state.priced) refuse("a track of manholes cannot go on with costs");
  if (state.rules.lanes.value_or(costs.rows()) != costs.rows()) {
    refuse("the track has " + std::to_string(*state.rules.lanes) + " lanes, but the grid has " +
           std::to_string(costs.rows()) + " rows");
  }
  if (state.points > 0) {
    state.trellis->add(costs);
  } else {
    LaneRules rules = completed(state.rules, costs.rows());
    Trellis trellis(rules, state.keep, state.kernel);
    trellis.add(costs);
    state.trellis = std::move(trellis);
    state.rules = std::move(rules);
    state.priced = true;
  }
  state.points += costs.cols();
}

std::int64_t Track::points() const { return state_->points; }

std::optional<std::int64_t> Track::blocked_at() const {
  if (state_->points == 0) return std::nullopt;
  return state_->trellis ? state_->trellis->blocked_at() : state_->cheapest->blocked_at();
}

double Track::total() const {
  const State& state = *state_;
  if (state.points == 0) return 0;
  if (blocked_at()) return infinity;
  const double price = state.rules.switch_cost;
  double total =
      state.trellis ? state.trellis->best() : static_cast<double>(state.cheapest->jumps());
  if (!state.priced) total *= price;
  if (total == infinity) {
    throw Error(Error::Kind::total_too_large, "the total is too large for a double");
  }
  if (total >= 0x1p53 && price == std::floor(price) && (!state.priced || state.trellis->whole())) {
    throw Error(Error::Kind::total_too_large, "the total is 2^53 or more, too large to be exact");
  }
  return total + 0.0;  // A switch cost of -0 gives 0.
}

LaneRoute Track::route() const {
  const State& state = *state_;
  if (state.keep != Keep::route) refuse("the track was not asked to keep its route");
  if (state.points == 0) refuse("the track is empty: it has no points");
  if (blocked_at()) return {.blocked_at = blocked_at()};
  const double best = total();
  LaneRoute route = state.trellis ? state.trellis->route() : state.cheapest->route();
  route.total = best;
  return route;
}

Stats Track::stats() const {
  return {state_->trellis ? "trellis" : "automaton", std::string(name_of(state_->kernel))};
}

LaneRoute lanes(std::span<const std::int32_t> manholes, const LaneRules& rules) {
  Track track(rules, Track::Keep::route);
  track.add(manholes);
  return track.route();
}

LaneRoute lanes(const GridView& costs, const LaneRules& rules) {
  Track track(rules, Track::Keep::route);
  track.add(costs);
  return track.route();
}

}  // namespace lowroad

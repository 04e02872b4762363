#include "job/question.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/stopwatch.hpp"
#include "graph/graph.hpp"
#include "graph/rules.hpp"
#include "graph/words.hpp"
#include "job/lengths.hpp"

namespace lowroad::job {
namespace {

Rules rules_on(const Map& map, const Request& request) {
  request.check_terrain();
  Rules rules = request.rules;
  rules.walls = map.costs.walls;
  rules.wrap = request.wrap.value_or(false);
  if (map.heights) {
    rules.elevation = map.heights->view;
    rules.elevation_nodata = map.heights->walls;
    rules.z_factor = map.z_factor;
  }
  if (map.motor) rules.motor = map.motor->view;
  if (!map.slope_factors.empty()) rules.slope_factors = map.slope_factors;
  return rules;
}

std::string ends_text(const std::vector<Cell>& cells, const std::string& noun,
                      const char* several) {
  return cells.size() == 1 ? "the " + noun + ' ' + to_text(cells[0]) : several + (' ' + noun);
}

}  // namespace

Question::Question(const Map& on, const Request& asked)
    : map(on),
      request(asked),
      rules(rules_on(on, asked)),
      starts(starts_on(on, asked)),
      sources(as_sources(starts.cells, asked.start_totals)),
      goals(goals_on(on, asked).cells) {
  const bool is_measured = model_of(rules) == Model::length;
  if (is_measured) {
    Stopwatch watch;
    measure(map, request, rules);
    measuring_seconds = watch.lap();
    weigh_lengths(map, request, rules);
  }
  if (map.file.georeference && !request.has_moves) {
    request.caller().note(
        "using 4 moves; on a map, " + request.caller().option("moves", "8") +
        (is_measured ? " adds diagonals" : " adds diagonals and measures lengths"));
  }
}

std::vector<Waypoint> Question::follow(std::span<const Cell> cells) const {
  std::vector<Waypoint> waypoints = follow_route(map.costs.view, cells, rules);
  if (model_of(rules) == Model::length) return waypoints;
  // The search had no need of lengths, so a map that has none is no fault.
  Rules ruler{.moves = rules.moves, .model = Model::length, .cell_size = rules.cell_size};
  try {
    measure(map, request, ruler);
    ruler.wrap = rules.wrap;
    const double free = 0;
    const GridView open(&free, CostType::f64, map.costs.view.rows(), map.costs.view.cols(), 0, 0);
    const std::vector<Waypoint> measured = follow_route(open, cells, ruler);
    for (std::size_t at = 0; at < cells.size(); ++at)
      waypoints[at].distance = measured[at].distance;
    return waypoints;
  } catch (const Failure&) {
  } catch (const Error&) {
  }
  for (Waypoint& waypoint : waypoints) waypoint.distance = std::nan("");
  return waypoints;
}

Route Question::solve(const Options& options) const {
  return lowroad::solve(map.costs.view, sources, goals, rules, options);
}

Field Question::field(const Options& options, FieldExtras extras) const {
  return lowroad::field(map.costs.view, sources, rules, options, extras);
}

Corridor Question::corridor(const Options& options, double within) const {
  return lowroad::corridor(map.costs.view, sources, goals, rules, options, within);
}

std::optional<std::string> Question::first_fault(std::span<const Cell> cells, double total,
                                                 const Options& options) const {
  return lowroad::first_fault(map.costs.view, cells, total, sources, goals, rules, options);
}

bool Question::has_open_start() const {
  const Graph graph(map.costs.view, rules);
  return std::ranges::any_of(starts.cells, [&](Cell cell) { return graph.is_open(cell); });
}

std::string Question::why_no_route(Outcome outcome) const {
  const Caller& caller = request.caller();
  const std::string on_wall =
      rules.elevation ? " is on a wall or has no height; see " : " is on a wall; see ";
  if (outcome == Outcome::start_on_wall) {
    return "no route: " + ends_text(starts.cells, "start", "every") + on_wall +
           caller.option("from");
  }
  if (outcome == Outcome::goal_on_wall) {
    return "no route: " + ends_text(goals, "goal", "every") + on_wall + caller.option("to");
  }
  return "no route from " + ends_text(starts.cells, "start", "any") + " to " +
         ends_text(goals, "goal", "any") +
         (std::isfinite(rules.max_cost)
              ? " within " + caller.option("max-cost", to_text(rules.max_cost))
              : (rules.elevation ? ": walls, steep slopes" : ": walls") +
                    std::string(" or the moves (") + rules.moves.name() + ") cut it off");
}

std::vector<Source> as_sources(std::span<const Cell> cells, std::span<const double> totals) {
  std::vector<Source> sources(cells.size());
  for (std::size_t at = 0; at < cells.size(); ++at)
    sources[at] = {cells[at], at < totals.size() ? totals[at] : 0};
  return sources;
}

std::string with_remedy(const Error& error, const Caller& caller, bool is_track) {
  std::string message = error.what();
  if (error.kind() == Error::Kind::negative_cost) {
    message += "; if negative values mark walls, give " + caller.option("wall", "=..-1");
  } else if (error.kind() == Error::Kind::total_too_large && !is_track) {
    message += "; if huge costs mark walls, name them with " + caller.option("wall") +
               ", or limit the search with " + caller.option("max-cost");
  }
  return message;
}

}  // namespace lowroad::job

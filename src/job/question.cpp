#include "job/question.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/check.hpp"
#include "base/failure.hpp"
#include "graph/rules.hpp"
#include "graph/walls.hpp"
#include "graph/words.hpp"

namespace lowroad::job {
namespace {

CellSize measured_cell_size(const std::string& name, const Georeference& place,
                            const Caller& caller) {
  if (place.in_degrees) {
    throw Failure(name,
                  "its cells are measured in degrees, which are not lengths; reproject it (as "
                  "with gdalwarp -t_srs), or give " +
                      caller.option("cell-size", "HEIGHT,WIDTH"));
  }
  if (!place.has_right_angles()) {
    throw Failure(name, "its cells are not rectangles; resample it (as with gdalwarp), or give " +
                            caller.option("cell-size"));
  }
  return place.cell_size();
}

Rules rules_on(const Map& map, const Request& request) {
  Rules rules = request.rules;
  rules.walls = map.costs.walls;
  const auto& place = map.file.georeference;
  if (place && !request.has_cell_size && model_of(rules) == Model::length) {
    rules.cell_size = measured_cell_size(map.name, *place, request.caller());
  }
  if (place && !request.has_moves) {
    request.caller().note("using 4 moves; on a map, " + request.caller().option("moves", "8") +
                          " adds diagonals and measures lengths");
  }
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
      goals(goals_on(on, asked).cells) {}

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
  const Walls walls(map.costs.view.type(), rules.walls);
  return std::ranges::any_of(
      starts.cells, [&](Cell cell) { return walls.cost_of(map.costs.view.at(cell)) < infinity; });
}

std::string Question::why_no_route(Outcome outcome) const {
  const Caller& caller = request.caller();
  if (outcome == Outcome::start_on_wall) {
    return "no route: " + ends_text(starts.cells, "start", "every") + " is on a wall; see " +
           caller.option("from");
  }
  if (outcome == Outcome::goal_on_wall) {
    return "no route: " + ends_text(goals, "goal", "every") + " is on a wall; see " +
           caller.option("to");
  }
  return "no route from " + ends_text(starts.cells, "start", "any") + " to " +
         ends_text(goals, "goal", "any") +
         (std::isfinite(rules.max_cost)
              ? " within " + caller.option("max-cost", to_text(rules.max_cost))
              : ": walls or the moves (" + rules.moves.name() + ") cut it off");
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

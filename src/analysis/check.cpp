#include "analysis/check.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/solve.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

/// Follows a route, adding up its arcs in the order that a search does.
class Follower {
 public:
  Follower(const Graph& graph, Source start)
      : graph_(graph), at_(start.cell), total_(graph.start_total(start.cell, start.total)) {
    int starting_planes = 0;
    for (int plane = 0; plane < graph.steps.planes(); ++plane) {
      if (graph.steps.starts_in(plane))
        plane_ = ++starting_planes == 1 ? std::optional(plane) : std::nullopt;
    }
  }

  [[nodiscard]] double total() const { return total_; }

  /// Goes on to a cell of the grid, or says why that is not allowed.
  std::optional<std::string> step_to(Cell to) {
    const Steps& steps = graph_.steps;
    const auto fault = [&](const char* what) {
      return "the step from " + to_text(at_) + " to " + to_text(to) + ' ' + what;
    };
    int direction = 0;
    while (direction < 16 && steps.toward(direction).offset != to - at_) ++direction;
    if (direction == 16 || !steps.allows(direction)) return fault("is not one of the moves");
    if (!graph_.is_open(to)) return fault("ends on a wall");
    const double cost = graph_.step_cost(at_, steps.toward(direction));
    if (cost == infinity) return fault("is blocked by a wall");
    if (steps.planes() > 1) turn_to(direction * steps.planes() / 8);
    total_ += cost;
    at_ = to;
    return std::nullopt;
  }

 private:
  void turn_to(int plane) {
    const int apart = std::abs(plane - plane_.value_or(plane));
    for (int turns = std::min(apart, graph_.steps.planes() - apart); turns > 0; --turns) {
      total_ += graph_.steps.turn_cost();
    }
    plane_ = plane;
  }

  const Graph& graph_;
  Cell at_;
  double total_;
  std::optional<int> plane_;
};

std::optional<Source> start_at(std::span<const Source> starts, Cell cell) {
  std::optional<Source> best;
  for (const Source& start : starts) {
    if (start.cell == cell && (!best || start.total < best->total)) best = start;
  }
  return best;
}

}  // namespace

std::vector<double> running_totals(const GridView& grid, std::span<const Cell> cells,
                                   const Rules& rules) {
  if (cells.empty()) return {};
  const Graph graph{grid, Walls(grid.type(), rules.walls), Steps(rules), {}};
  Follower follower(graph, {cells.front()});
  std::vector<double> totals{follower.total()};
  for (const Cell cell : cells.subspan(1)) {
    follower.step_to(cell);
    totals.push_back(follower.total());
  }
  return totals;
}

std::optional<std::string> first_fault(const GridView& grid, std::span<const Cell> cells,
                                       double stated_total, std::span<const Source> starts,
                                       std::span<const Cell> goals, const Rules& rules,
                                       const Options& options) {
  validate_starts(grid, starts);
  validate_goals(grid, goals);
  Run run(options);
  const Graph graph = surveyed_graph(grid, rules, run);
  run.finish();
  if (cells.empty()) return "the answer has no cells";
  const std::optional<Source> start = start_at(starts, cells.front());
  if (!start) {
    return "the route starts at " + to_text(cells.front()) + ", not at " +
           (starts.size() == 1 ? to_text(starts.front().cell) : "one of the starts");
  }
  if (!graph.is_open(start->cell)) return "the route starts on a wall, at " + to_text(start->cell);
  Follower follower(graph, *start);
  for (const Cell cell : cells.subspan(1)) {
    if (!grid.contains(cell)) return "the route leaves the grid at " + to_text(cell);
    if (auto fault = follower.step_to(cell)) return fault;
  }
  if (std::find(goals.begin(), goals.end(), cells.back()) == goals.end()) {
    return "the route ends at " + to_text(cells.back()) + ", not at " +
           (goals.size() == 1 ? to_text(goals.front()) : "one of the goals");
  }

  Search search(graph, false);
  const double cheapest =
      solve_on(graph, search, starts, goals, rules.max_cost, nullptr, run).total;
  run.finish();
  const double total = follower.total();
  const double slack = total < infinity ? total * tolerance_of(graph, starts) : 0;
  const std::string sum = "the route adds up to " + to_text(total);
  if (!(std::abs(stated_total - total) <= slack))
    return sum + ", not the stated " + to_text(stated_total);
  if (cheapest == infinity) return sum + ", over the max cost of " + to_text(rules.max_cost);
  if (total - cheapest > slack) return sum + ", but the cheapest costs " + to_text(cheapest);
  return std::nullopt;
}

}  // namespace lowroad

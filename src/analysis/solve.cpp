#include "analysis/solve.hpp"

#include "analysis/too_large.hpp"
#include "graph/rules.hpp"
#include "search/quick_routes.hpp"

namespace lowroad {

Route solve_on(const Graph& graph, Search& search, std::span<const Source> starts,
               std::span<const Cell> goals, double limit, const Landmarks* landmarks, Run& run) {
  Task task{seeds_of(graph, starts), limit, Goals(graph, goals, Goals::Wanted::cheapest)};
  if (task.seeds.empty()) return {Outcome::start_on_wall, infinity, {}};
  if (task.goals.list().empty()) return {Outcome::goal_on_wall, infinity, {}};
  if (landmarks != nullptr && landmarks->separates(task.seeds, task.goals.list())) return {};
  task.heuristic = Heuristic(graph, task.goals, landmarks);
  search.reach_goals(task, run);
  const Source goal = task.goals.cheapest();
  refuse_too_large_goals(graph, task, goal.total < infinity ? std::span(&goal.cell, 1) : goals,
                         run);
  return search.route_to(task, goals, true, run);
}

Route solve_once(const Graph& graph, std::span<const Source> starts, std::span<const Cell> goals,
                 double limit, Run& run) {
  if (starts.size() == 1 && goals.size() == 1 && !is_on_disk(graph.grid)) {
    const QuickRoutes quick(graph, limit);
    if (auto route = quick.between(starts[0], goals[0], QuickRoutes::Wanted::cells, run))
      return *std::move(route);
  }
  Search search(graph, false);
  return solve_on(graph, search, starts, goals, limit, nullptr, run);
}

Route solve(const GridView& grid, std::span<const Source> starts, std::span<const Cell> goals,
            const Rules& rules, const Options& options) {
  validate_starts(grid, starts);
  validate_goals(grid, goals);
  Run run(options);
  Route route = solve_once(surveyed_graph(grid, rules, run), starts, goals, limit_of(rules), run);
  run.finish();
  return route;
}

Route solve(const GridView& grid, Cell start, Cell goal, const Rules& rules,
            const Options& options) {
  const Source source{start};
  return solve(grid, std::span(&source, 1), std::span(&goal, 1), rules, options);
}

Route solve(const GridView& grid, const Rules& rules, const Options& options) {
  return solve(grid, Cell{0, 0}, box_of(grid).last, rules, options);
}

std::vector<Cell> waypoints_of(std::span<const Cell> route) {
  std::vector<Cell> waypoints;
  for (std::size_t at = 0; at < route.size(); ++at) {
    if (is_waypoint(route, at)) waypoints.push_back(route[at]);
  }
  return waypoints;
}

}  // namespace lowroad

#include "analysis/solve.hpp"

#include "analysis/too_large.hpp"
#include "search/quick_routes.hpp"

namespace lowroad {

Route solve_on(const Graph& graph, Search& search, std::span<const Source> starts,
               std::span<const Cell> goals, double limit, const Landmarks* landmarks, Run& run) {
  Task task{seeds_of(graph, starts), limit, Goals(graph, goals, Goals::Wanted::cheapest)};
  if (task.seeds.empty()) return {Outcome::start_on_wall, infinity, {}};
  if (task.goals.list().empty()) return {Outcome::goal_on_wall, infinity, {}};
  if (landmarks != nullptr && landmarks->separates(task.seeds, task.goals.list())) return {};
  task.steering = Steering(graph, task.goals, landmarks);
  search.reach_goals(task, run);
  const Source goal = task.goals.cheapest();
  refuse_too_large_goals(graph, task, goal.total < infinity ? std::span(&goal.cell, 1) : goals,
                         run);
  if (goal.total == infinity) return {};
  return {Outcome::found, goal.total, search.route_to(task, goal, run)};
}

Route solve(const GridView& grid, std::span<const Source> starts, std::span<const Cell> goals,
            const Rules& rules, const Options& options) {
  validate_starts(grid, starts);
  validate_goals(grid, goals);
  Run run(options);
  const Graph graph = surveyed_graph(grid, rules, run);
  std::optional<Route> route;
  if (starts.size() == 1 && goals.size() == 1) {
    route = QuickRoutes(graph, rules.max_cost)
                .between(starts[0], goals[0], QuickRoutes::Wanted::cells, run);
  }
  if (!route) {
    Search search(graph, false);
    route = solve_on(graph, search, starts, goals, rules.max_cost, nullptr, run);
  }
  run.finish();
  return *std::move(route);
}

Route solve(const GridView& grid, Cell start, Cell goal, const Rules& rules,
            const Options& options) {
  const Source source{start};
  return solve(grid, std::span(&source, 1), std::span(&goal, 1), rules, options);
}

Route solve(const GridView& grid, const Rules& rules, const Options& options) {
  return solve(grid, Cell{0, 0}, box_of(grid).last, rules, options);
}

}  // namespace lowroad

#include "search/solve.hpp"

#include "search/survey.hpp"
#include "search/too_large.hpp"

namespace lowroad {

Route solve_on(const Ground& ground, Search& search, std::span<const Source> starts,
               std::span<const Cell> goals, double limit, const Landmarks* landmarks, Run& run) {
  Task task{seeds_of(ground, starts), limit, Goals(ground, goals, Goals::Wanted::cheapest)};
  if (task.seeds.empty()) return {Outcome::start_on_wall, infinity, {}};
  if (task.goals.list().empty()) return {Outcome::goal_on_wall, infinity, {}};
  if (landmarks != nullptr && landmarks->separates(task.seeds, task.goals.list())) return {};
  task.steering = Steering(ground, task.goals, landmarks);
  search.reach_goals(task, run);
  const Source goal = task.goals.cheapest();
  refuse_too_large_goals(ground, task, goal.total < infinity ? std::span(&goal.cell, 1) : goals,
                         run);
  if (goal.total == infinity) return {};
  return {Outcome::found, goal.total, search.route_to(task, goal, run)};
}

Route solve(const GridView& grid, std::span<const Source> starts, std::span<const Cell> goals,
            const Rules& rules, const Options& options) {
  validate_starts(grid, starts);
  validate_goals(grid, goals);
  Run run(options);
  const Ground ground = survey_ground(grid, rules, run);
  Search search(ground, false);
  Route route = solve_on(ground, search, starts, goals, rules.max_cost, nullptr, run);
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

}  // namespace lowroad

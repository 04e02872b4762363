#include "lowroad/solver.hpp"

#include "analysis/prepared_map.hpp"
#include "analysis/solve.hpp"

namespace lowroad {

class Solver::Shared : public PreparedMap {
  using PreparedMap::PreparedMap;
};

Solver::Solver(const GridView& grid, const Rules& rules) {
  const Options one_thread{1};
  Run run(one_thread);
  shared_ = std::make_unique<Shared>(surveyed_graph(grid, rules, run), rules.max_cost);
}

Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Route Solver::solve(std::span<const Source> starts, std::span<const Cell> goals,
                    const Options& options) const {
  PreparedMap& map = *shared_;
  validate_starts(map.graph().grid, starts);
  validate_goals(map.graph().grid, goals);
  Run run(options);
  if (starts.size() == 1 && goals.size() == 1) {
    if (auto route = map.quick().between(starts[0], goals[0], QuickRoutes::Wanted::cells, run)) {
      run.finish();
      return *std::move(route);
    }
  }
  run.begin_stage(0, 0);
  map.prepare_if_it_pays(1, run);
  run.begin_stage(0, 1);
  std::unique_ptr<Search> search = map.borrow();
  Route route = solve_on(map.graph(), *search, starts, goals, map.limit(), map.landmarks(), run);
  const bool searched = route || route.outcome == Outcome::unreachable;
  const Cell start = route ? route.cells.front() : starts.front().cell;
  if (searched && map.graph().is_open(start)) map.count(start, search->effort());
  map.give_back(std::move(search));
  run.finish();
  return route;
}

Route Solver::solve(Cell start, Cell goal, const Options& options) const {
  const Source source{start};
  return solve(std::span(&source, 1), std::span(&goal, 1), options);
}

std::vector<double> Solver::totals(std::span<const Query> queries, const Options& options) const {
  Run run(options);
  run.begin_stage(0, 0);
  for (const Query& query : queries) {
    run.tick_now_and_then();
    require_on_grid(shared_->graph().grid, query.start, "the start");
    require_on_grid(shared_->graph().grid, query.goal, "the goal");
  }
  shared_->prepare_if_it_pays(1, run);
  std::vector<double> totals = answer_batch(*shared_, queries, run);
  run.finish();
  return totals;
}

}  // namespace lowroad

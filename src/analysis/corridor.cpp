// The cheapest route through a cell is the cheapest way there from a start plus the cheapest way on
// to a goal. The second comes from a field that grows out of the goals with every move turned
// about.

#include <algorithm>

#include "analysis/bands.hpp"
#include "analysis/excess.hpp"
#include "analysis/field_data.hpp"
#include "analysis/solve.hpp"
#include "analysis/too_large.hpp"
#include "graph/rules.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

class BothWays {
 public:
  BothWays(const Graph& graph, std::span<const Source> starts, std::span<const Cell> goals,
           double limit, Run& run)
      : graph_(graph), out_{seeds_of(graph, starts), limit} {
    run.begin_stage(0.2, 0.6);
    from_starts_ = Search(graph, false).fill_field(out_, run);
    refuse_overflow_in_field(graph, out_, from_starts_.span(), run);
    const Graph back = graph.reversed();
    back_pays_start_ = back.steps.pays_start();
    std::vector<Source> ends;
    for (const Cell goal : goals) ends.push_back({goal});
    back_ = {seeds_of(back, ends), limit};
    run.begin_stage(0.6, 1);
    from_goals_ = Search(back, false).fill_field(back_, run);
    refuse_overflow_in_field(back, back_, from_goals_.span(), run);
  }

  /// Spends the fields on the total of the cheapest route through each cell.
  Pages<double> through_totals(Run& run) && {
    std::vector<double> at_starts;
    for (const Source& seed : out_.seeds) at_starts.push_back(through_start(seed.cell));
    const bool one_plane = graph_.steps.planes() == 1;
    Pages<double> separate(one_plane ? 0 : cell_count(graph_.grid));
    Pages<double>& totals = one_plane ? from_starts_ : separate;
    run.begin_stage(1, 1);
    for_each_band(graph_.grid, threads_for_a_pass(graph_, run), run, [&](int, const Box& band) {
      band.for_each_cell([&](Cell cell) { totals[index_of(graph_.grid, cell)] = through(cell); });
    });
    if (back_pays_start_ && !graph_.steps.pays_start()) {
      auto total = at_starts.begin();
      for (const Source& seed : out_.seeds) totals[index_of(graph_.grid, seed.cell)] = *total++;
    }
    return std::move(totals);
  }

 private:
  [[nodiscard]] double behind(State state) const { return from_starts_[graph_.index(state)]; }
  [[nodiscard]] double ahead(State state) const {
    return from_goals_[graph_.index(graph_.steps.turned(state, graph_.steps.planes() / 2))];
  }

  [[nodiscard]] double through(Cell cell) const {
    const double paid_twice = back_pays_start_ ? graph_.cost(cell) : 0;
    double total = infinity;
    if (paid_twice == infinity) return total;
    for (State state{cell, 0}; state.plane < graph_.steps.planes(); ++state.plane) {
      total = std::min(total, behind(state) + (ahead(state) - paid_twice));
    }
    return total;
  }

  // Under `entered` a start's own cost is in no total, and may dwarf them all, so it must not be
  // added and taken away again.
  [[nodiscard]] double through_start(Cell cell) const {
    const auto goal = first_from(back_.seeds, cell);
    const bool is_goal = goal != back_.seeds.end() && goal->cell == cell;
    double total = infinity;
    for (State from{cell, 0}; from.plane < graph_.steps.planes(); ++from.plane) {
      if (is_goal) total = std::min(total, behind(from));
      graph_.for_each_arc(from, [&](State to, double cost) {
        if (to.cell == cell || cost == infinity) return;
        total = std::min(total, behind(from) + (ahead(to) + (cost - graph_.cost(to.cell))));
      });
    }
    return total;
  }

  const Graph& graph_;
  Task out_, back_;
  bool back_pays_start_;
  Pages<double> from_starts_, from_goals_;
};

}  // namespace

Corridor corridor(const GridView& grid, std::span<const Source> starts, std::span<const Cell> goals,
                  const Rules& rules, const Options& options, double within) {
  validate_starts(grid, starts);
  validate_goals(grid, goals);
  if (!(within >= 0)) refuse("within must be 0 or more");
  Run run(options);
  const Graph graph = surveyed_graph(grid, rules, run);
  run.begin_stage(0, 0.2);
  const Route best = [&] {
    Search search(graph, false);
    return solve_on(graph, search, starts, goals, limit_of(rules), nullptr, run);
  }();
  Pages<double> excess;
  if (best) {
    const Excess excess_of(graph, best.total, std::min(rules.max_cost, best.total + within),
                           tolerance_of(graph, starts));
    excess = BothWays(graph, starts, goals, excess_of.reach(), run).through_totals(run);
    run.pass_over(excess.size(), [&](std::size_t first, std::size_t end) {
      for (double& total : excess.span().subspan(first, end - first)) total = excess_of(total);
    });
  } else {
    excess = Pages<double>(cell_count(grid));
    std::fill_n(excess.data(), excess.size(), infinity);
  }
  run.finish();
  return {best.outcome, best.total,
          Field(std::make_shared<Field::Data>(Field::Data{grid, std::move(excess)}))};
}

}  // namespace lowroad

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
    from_starts_ = state_totals_of(graph, out_, run);
    refuse_overflow_in_field(graph, out_, from_starts_, run);
    const Graph back = graph.reversed();
    back_pays_start_ = back.steps.pays_start();
    std::vector<Source> ends;
    for (const Cell goal : goals) ends.push_back({goal});
    back_ = {seeds_of(back, ends), limit};
    run.begin_stage(0.6, 1);
    from_goals_ = state_totals_of(back, back_, run);
    refuse_overflow_in_field(back, back_, from_goals_, run);
  }

  /// Spends the fields on the excess of the cheapest route through each cell.
  Store<double> excesses(Excess excess_of, std::span<const Cell> goals, Run& run) && {
    double at_goal = infinity;
    for (const Cell goal : goals) at_goal = std::min(at_goal, behind({goal}));
    excess_of.measure_from(at_goal);
    // Under `entered`, a start's own cell is worked out apart.
    std::vector<Source> at_starts;
    if (back_pays_start_ && !graph_.steps.pays_start()) at_starts = out_.seeds;
    for (Source& start : at_starts) start.total = through_start(start.cell);
    const bool one_plane = graph_.steps.planes() == 1;
    Store<double> separate = one_plane ? Store<double>() : Store<double>::for_cells(graph_.grid);
    Store<double>& excess = one_plane ? from_starts_ : separate;
    run.begin_stage(1, 1);
    fill_by_bands(graph_, excess, run, [&](const StoreWindow<double>& band) {
      const StoreWindow<double> before = from_starts_.read(band.box);
      const StoreWindow<double> after = from_goals_.read(band.box);
      band.box.for_each_cell([&](Cell cell) { band[{cell}] = through(cell, before, after); });
      for_each_within(at_starts, band.box, [&](Source start) { band[{start.cell}] = start.total; });
      for (int row = band.box.first.row; row <= band.box.last.row; ++row) {
        for (double& total : band.row(row)) total = excess_of(total);
      }
    });
    return std::move(excess);
  }

 private:
  [[nodiscard]] State turned_about(State state) const {
    return graph_.steps.turned(state, graph_.steps.planes() / 2);
  }
  [[nodiscard]] double behind(State state) const { return from_starts_.at(state); }
  [[nodiscard]] double ahead(State state) const { return from_goals_.at(turned_about(state)); }

  [[nodiscard]] double through(Cell cell, const StoreWindow<double>& before,
                               const StoreWindow<double>& after) const {
    const double paid_twice = back_pays_start_ ? graph_.cost(cell) : 0;
    double total = infinity;
    if (paid_twice == infinity) return total;
    for (State state{cell, 0}; state.plane < graph_.steps.planes(); ++state.plane) {
      total = std::min(total, before[state] + (after[turned_about(state)] - paid_twice));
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
  Store<double> from_starts_, from_goals_;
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
  Store<double> excess;
  if (best) {
    const Excess excess_of(graph, best.total, std::min(rules.max_cost, best.total + within),
                           tolerance_of(graph, starts));
    excess = BothWays(graph, starts, goals, excess_of.reach(), run).excesses(excess_of, goals, run);
    clear_excess_along(graph, best.cells, excess);
  } else {
    excess = Store<double>::for_cells(grid, infinity);
    std::ranges::fill(excess.span(), infinity);
  }
  run.finish();
  return {best.outcome, best.total,
          Field(std::make_shared<Field::Data>(Field::Data{grid, std::move(excess)}))};
}

}  // namespace lowroad

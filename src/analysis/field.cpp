#include <algorithm>
#include <utility>

#include "analysis/field_data.hpp"
#include "analysis/nearest.hpp"
#include "analysis/solve.hpp"
#include "analysis/too_large.hpp"
#include "graph/words.hpp"
#include "search/search.hpp"
#include "search/traceback.hpp"

namespace lowroad {
namespace {

Pages<double> lowest_over_planes(const Graph& graph, const Pages<double>& states, Run& run) {
  Pages<double> lowest(cell_count(graph.grid));
  run.pass_over(lowest.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t cell = first; cell < end; ++cell) {
      double total = infinity;
      for (int plane = 0; plane < graph.steps.planes(); ++plane) {
        if (graph.steps.ends_in(plane))
          total = std::min(total, states[plane * lowest.size() + cell]);
      }
      lowest[cell] = total;
    }
  });
  return lowest;
}

}  // namespace

Field::Field(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

std::int32_t Field::rows() const { return data_->grid.rows(); }

std::int32_t Field::cols() const { return data_->grid.cols(); }

std::span<const double> Field::totals() const { return data_->totals.span(); }

std::span<const std::uint32_t> Field::nearest() const { return data_->nearest.span(); }

double Field::at(Cell cell) const {
  require_on_grid(data_->grid, cell, "the cell");
  return data_->totals[index_of(data_->grid, cell)];
}

Route Field::route_to(Cell goal) const {
  if (!data_->routes) refuse("the field was made without routes");
  require_on_grid(data_->grid, goal, "the goal");
  const Data::Routes& kept = *data_->routes;
  const bool toward = kept.graph.steps.is_reversed();
  const bool is_open = kept.graph.is_open(goal);
  if (toward ? !is_open : kept.seeds.empty()) return {Outcome::start_on_wall, infinity, {}};
  if (!is_open || kept.seeds.empty()) return {Outcome::goal_on_wall, infinity, {}};
  const double total = at(goal);
  if (total == infinity) return {};
  DenseTotals totals(kept.graph, (kept.states.size() > 0 ? kept.states : data_->totals).data());
  const Options options;
  Run run(options);
  std::vector<Cell> cells = trace_back(kept.graph, kept.seeds, totals, {goal, total}, run);
  if (toward) std::reverse(cells.begin(), cells.end());
  return {Outcome::found, total, std::move(cells)};
}

Field field(const GridView& grid, std::span<const Source> sources, const Rules& rules,
            const Options& options, FieldExtras extras) {
  validate_starts(grid, sources);
  Run run(options);
  Graph graph = surveyed_graph(grid, rules, run);
  if (extras.toward) graph = graph.under(graph.steps.from_the_end());
  Task task{seeds_of(graph, sources), rules.max_cost};
  const double searching_share = extras.nearest ? 0.4 : 1;
  run.begin_stage(0, searching_share);
  Pages<double> states = Search(graph, false).fill_field(task, run);
  const double* const state_totals = states.data();
  auto data = std::make_shared<Field::Data>(
      Field::Data{grid, graph.steps.planes() == 1 ? std::exchange(states, {})
                                                  : lowest_over_planes(graph, states, run)});
  refuse_too_large_field(graph, task, data->totals.span(), run);
  run.begin_stage(searching_share, 1);
  if (extras.nearest) {
    data->nearest = label_cells(graph, sources, state_totals,
                                label_states(graph, sources, state_totals, run), run);
  }
  if (extras.routes) data->routes = {graph, std::move(task.seeds), std::move(states)};
  run.finish();
  return Field(std::move(data));
}

Field field(const GridView& grid, Cell source, const Rules& rules, const Options& options,
            FieldExtras extras) {
  const Source only{source};
  return field(grid, std::span(&only, 1), rules, options, extras);
}

}  // namespace lowroad

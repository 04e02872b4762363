#include "search/hierarchy/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "search/common/tuned.hpp"

namespace lowroad {
namespace {

double open_cells_of(const Graph& graph) {
  return static_cast<double>(cell_count(graph.grid)) * (1 - graph.survey.wall_share);
}

double moves_of(const Graph& graph) { return static_cast<double>(graph.steps.arcs().size()); }

// The fewest open cells in one of the middle rows, or columns.
double narrowest_line(const Graph& graph, bool is_row) {
  constexpr int tried = 32;
  const int lines = is_row ? graph.grid.rows() : graph.grid.cols();
  const int length = is_row ? graph.grid.cols() : graph.grid.rows();
  int fewest = length;
  const int first = std::max(0, (lines - tried) / 2);
  for (int line = first; line < std::min(lines, first + tried); ++line) {
    int open = 0;
    for (int at = 0; at < length; ++at)
      open += graph.is_open(is_row ? Cell{line, at} : Cell{at, line});
    fewest = std::min(fewest, open);
  }
  return fewest;
}

}  // namespace

SearchEffort::SearchEffort(const Graph& graph)
    : distance_(graph, {}, nullptr),
      open_(open_cells_of(graph)),
      per_cell_(tuned::effort_per_searched_cell + tuned::effort_per_searched_arc * moves_of(graph)),
      tied_share_(graph.steps.has_diagonals() ? 0.2 : 0) {}

double SearchEffort::between(Cell start, Cell goal, double total) const {
  if (!(total > 0 && total < infinity)) return 0;
  const Cell gap = Box{start, start}.gap_to({goal, goal});
  // A* covers an ellipse round the two ends, which grows with the route's detour.
  const double detour = std::max(1.0, total / distance_.over(gap));
  const double share = std::min(2.0, tied_share_ + 2 * detour * std::sqrt(detour * detour - 1));
  return over(share * (1.0 * gap.row * gap.row + 1.0 * gap.col * gap.col));
}

double Forecast::least_gain_to_pay(const Graph& graph) {
  return tuned::gain_for_a_hierarchy * tuned::effort_per_ranked_cell * open_cells_of(graph);
}

Forecast::Forecast(const Graph& graph) {
  const double open = std::max(open_cells_of(graph), 1.0);
  const double side = std::sqrt(open);
  // The first separator, and how it compares with that of a square with no walls.
  const double cut =
      std::min(side, std::max(narrowest_line(graph, true), narrowest_line(graph, false)));
  const double openness = cut / side;
  const double per_arc = tuned::effort_per_contracted_arc + tuned::effort_per_cut_cell * side;
  gain_to_pay_ = least_gain_to_pay(graph) +
                 tuned::gain_for_a_hierarchy * open * openness * moves_of(graph) * per_arc;
  effort_per_pair_ = tuned::effort_per_label_query / 4 + cut / 2;
  // The labels' memory is bounded, so a longer cut has both more and longer ones to read.
  effort_per_query_ = tuned::effort_per_label_query +
                      tuned::effort_per_cut_cell_cubed * moves_of(graph) * cut * cut * cut;
  constexpr double bytes_to_dissect = 80;
  constexpr double bytes_on_open_ground = 700;
  least_bytes_ = bytes_to_dissect * static_cast<double>(cell_count(graph.grid)) +
                 bytes_on_open_ground * open * openness * openness;
}

}  // namespace lowroad

#include "job/snapping.hpp"

#include "graph/box.hpp"

#include <map>

namespace lowroad::job {

std::vector<Snap> cells_round(Point position, const Graph& graph, const Ruler& ruler) {
  const auto own = cell_holding(position, graph.grid);
  if (!own) return {};
  // Ranked as floats, so that rounding parts no tie.
  std::multimap<float, Snap> ranked;
  Box{*own - Cell{1, 1}, *own + Cell{1, 1}}.for_each_cell([&](Cell near) {
    const Cell cell = graph.steps.wrapped(near);
    if (!graph.grid.contains(cell)) return;
    const Point centre = middle_of(near);
    const double distance = ruler.between(position, centre);
    const double in_cells = std::hypot(centre.x - position.x, centre.y - position.y);
    const double rank = near == *own ? -1 : std::isnan(distance) ? in_cells : distance;
    ranked.emplace(static_cast<float>(std::min(rank, 1e38)), Snap{cell, distance});
  });
  std::vector<Snap> cells;
  for (const auto& entry : ranked) cells.push_back(entry.second);
  return cells;
}

const Snapper::Runs& Snapper::open_runs(std::int32_t row) {
  const auto [found, is_new] = rows_.try_emplace(row);
  Runs& runs = found->second;
  for (std::int32_t col = 0; is_new && col < graph_.grid.cols(); ++col) {
    if (!graph_.is_open({row, col})) continue;
    if (runs.empty() || runs.back().second != col - 1) runs.emplace_back(col, col);
    runs.back().second = col;
  }
  return runs;
}

void Snapper::try_row(std::int32_t row, Point position, std::optional<Snap>& best, double& reach) {
  const Runs& runs = open_runs(row);
  if (runs.empty()) return;
  const auto consider = [&](double col) {
    const Cell cell{row, static_cast<std::int32_t>(col)};
    const double distance = ruler_.between(position, middle_of(cell));
    if (distance > reach || (best && distance == reach && best->cell <= cell)) return;
    best = {cell, reach = distance};
  };
  const double own = std::ceil(position.x) - 1;
  const auto next =
      std::ranges::partition_point(runs, [&](const auto& run) { return run.second < own; });
  if (next != runs.begin()) consider(std::prev(next)->second);
  if (next != runs.end()) consider(std::max<double>(own, next->first));
  if (!graph_.steps.wraps()) return;
  consider(runs.front().first);
  consider(runs.back().second);
}

std::optional<Snap> Snapper::nearest(std::span<const Point> positions, double reach) {
  std::optional<Snap> best;
  reach *= 1 + 1e-12;  // So that rounding cannot put a cell that is just in reach out of it.
  const std::int32_t rows = graph_.grid.rows();
  for (const Point position : positions) {
    const auto own = static_cast<std::int32_t>(std::clamp(position.y, 0.0, rows - 1.0));
    const auto scan = [&](std::int32_t row) {
      // No cell of a row is nearer than the row itself.
      if (row < 0 || row >= rows || !(ruler_.between(position, {position.x, row + 0.5}) <= reach))
        return false;
      try_row(row, position, best, reach);
      return true;
    };
    bool is_in_reach = scan(own);
    for (std::int32_t apart = 1; is_in_reach && apart < rows; ++apart) {
      const bool is_above = scan(own - apart);
      is_in_reach = (apart < rows - own && scan(own + apart)) || is_above;
    }
  }
  return best;
}

}  // namespace lowroad::job

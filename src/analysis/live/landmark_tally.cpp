#include "analysis/live/landmark_tally.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "search/search.hpp"

namespace lowroad {
namespace {

// Landmarks cannot make a search much quicker than this, so only the rest counts toward them.
constexpr double unavoidable_effort = 20'000;

Landmarks::Field field_from(const Graph& graph, Cell cell, Run& run) {
  run.tick(0);
  Task task{{Source{cell, 0}}};
  Search search(graph, false);
  return {search.fill_field(task, run), search.ended_on_tiles()};
}

// Spread by the golden ratio, so that no pattern hides from them.
std::vector<Cell> some_open_cells(const Graph& graph) {
  constexpr int tries = 1024;
  std::vector<Cell> cells;
  for (int at = 0; at < tries; ++at) {
    const Cell cell{static_cast<int>(std::fmod(0.618034 * at + 0.5, 1) * graph.grid.rows()),
                    static_cast<int>(std::int64_t{graph.grid.cols()} * at / tries)};
    if (graph.is_open(cell)) cells.push_back(cell);
  }
  return cells;
}

std::optional<Cell> cell_of_largest_region(const Graph& graph, Run& run) {
  std::vector<Cell> left = some_open_cells(graph);
  std::optional<Cell> best;
  std::size_t most = 0;
  for (int tries = 0; tries < 4 && left.size() > most; ++tries) {
    const Cell cell = left[left.size() / 2];
    const Pages<double> totals = field_from(graph, cell, run).totals;
    const std::size_t reached = std::erase_if(
        left, [&](Cell other) { return totals[index_of(graph.grid, other)] < infinity; });
    if (reached > most) best = cell;
    most = std::max(most, reached);
  }
  return best;
}

}  // namespace

void LandmarkTally::count(Cell start, double effort) {
  effort_ += std::max(0.0, effort - unavoidable_effort);
  if (effort <= anchor_effort_) return;
  anchor_ = start;
  anchor_effort_ = effort;
}

bool LandmarkTally::would_pay(const Graph& graph, double outlook) const {
  return effort_ > 0 && effort_ * outlook > Landmarks::effort_for(graph);
}

std::shared_ptr<const Landmarks> make_landmarks(const Graph& graph, std::optional<Cell> anchor,
                                                Run& run) {
  const Graph plain = graph.with_free_turns();
  if (!anchor || !graph.is_open(*anchor)) anchor = cell_of_largest_region(plain, run);
  if (!anchor) return nullptr;
  return std::make_shared<Landmarks>(graph, *anchor, run.kernel(),
                                     [&](Cell cell) { return field_from(plain, cell, run); });
}

}  // namespace lowroad

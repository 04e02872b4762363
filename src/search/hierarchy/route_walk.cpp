#include "search/hierarchy/route_walk.hpp"

#include <algorithm>
#include <array>

#include "search/common/tuned.hpp"
#include "search/hierarchy/weights.hpp"

namespace lowroad {
namespace {

constexpr std::size_t slot_of_offset(Cell offset) { return (offset.row + 2) * 5 + offset.col + 2; }

constexpr std::array<int, 25> directions_by_offset = [] {
  std::array<int, 25> directions{};
  for (int direction = 0; direction < 16; ++direction)
    directions[slot_of_offset(Steps::offsets[direction])] = direction;
  return directions;
}();

}  // namespace

double walk_route(const Graph& graph, std::vector<Cell>& cells, double negligible) {
  double weight = 0;
  Cell unwrapped = cells.front();
  auto last = cells.begin();       // The end of what is kept.
  auto free_from = cells.begin();  // Where its latest stretch of free steps begins.
  int free_steps = 0;
  for (auto next = cells.begin() + 1; next != cells.end(); ++next) {
    const double step =
        weight_of_step(graph, *last, directions_by_offset[slot_of_offset(*next - unwrapped)]);
    free_steps = step <= negligible ? free_steps + 1 : 0;
    if (step == infinity || free_steps > tuned::most_free_steps_unpacked) return infinity;
    weight += step;
    unwrapped = *next;
    const Cell cell = graph.steps.wrapped(unwrapped);
    if (free_steps == 0) free_from = last + 1;
    last = std::find(free_from, last + 1, cell);
    *last = cell;
  }
  cells.erase(last + 1, cells.end());
  return weight;
}

}  // namespace lowroad

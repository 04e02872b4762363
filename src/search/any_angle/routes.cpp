#include "search/any_angle/routes.hpp"

#include "search/any_angle/straighten.hpp"

namespace lowroad {

Route any_angle_route(const Graph& graph, const AnyAngleStarts& from, AnyAngleWay way, double limit,
                      Run& run) {
  const auto seed = first_from(from.seeds, way.traced.front()) - from.seeds.begin();
  const Source& start = from.starts[from.origins[static_cast<std::size_t>(seed)]];
  if (start.cell != way.traced.front()) way.traced.insert(way.traced.begin(), start.cell);
  Route route = straightened(graph, way.traced, start.total, run);
  constexpr double rounding = 1e-13;
  if (route.total - way.total > rounding * std::abs(way.total)) {
    if (const std::vector<Cell> steps = way.by_steps(); !steps.empty()) {
      Route other = straightened(graph, steps, seed_total_at(from.starts, steps.front()), run);
      if (other.total < route.total) route = std::move(other);
    }
  }
  return route.total <= limit && route.total < infinity ? std::move(route) : Route{};
}

}  // namespace lowroad

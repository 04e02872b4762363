#include "search/hierarchy/hierarchy_query.hpp"

#include <algorithm>
#include <cmath>

#include "search/common/task.hpp"
#include "search/hierarchy/route_walk.hpp"
#include "search/hierarchy/weights.hpp"

namespace lowroad {

HierarchyQuery::HierarchyQuery(const Hierarchy& hierarchy, const Graph& graph, Edits edits,
                               double limit, Kernel kernel)
    : hierarchy_(hierarchy),
      graph_(graph),
      edits_(edits),
      limit_(limit),
      kernel_(min_plus_for(kernel)),
      from_start_(hierarchy, kernel_),
      from_goal_(hierarchy, kernel_) {}

std::uint32_t HierarchyQuery::ancestors_shared(TreePlace a, TreePlace b) const {
  const SeparatorTree& tree = hierarchy_.tree;
  const Separator& common = tree.nodes[tree.common_ancestor(a.node, b.node)];
  return std::min({common.end_depth(), a.depth + 1U, b.depth + 1U});
}

HierarchyQuery::Meeting HierarchyQuery::meet(Cell start, Cell goal, bool is_traced) {
  const std::uint32_t shared = ancestors_shared(place_of(start), place_of(goal));
  if (shared == 0) return {nullptr, nullptr, 0, infinity};
  const double* const up = from_start_.from(place_of(start), shared, is_traced);
  const double* const down = from_goal_.from(place_of(goal), shared, is_traced);
  return {up, down, shared, kernel_.least_sum(up, down, shared)};
}

std::optional<Route> HierarchyQuery::total_of(double weight, Source start, Cell goal) const {
  if (weight == infinity) return Route();
  const double total = graph_.start_total(start.cell, start.total) +
                       cost_of_weight(graph_, weight, start.cell, goal);
  if (graph_.is_exact() && std::max(weight, total) >= 0x1p52) return std::nullopt;
  if (!graph_.has_whole_arcs() || start.total != std::floor(start.total)) {
    // A costly start that the total leaves out would magnify the rounding of the weights.
    const bool is_precise =
        weight <= 16 * total && total < 1e300 && (total > 1e-300 || weight == 0);
    if (!is_precise || is_close_to_limit(total, limit_)) return std::nullopt;
  }
  return total <= limit_ ? Route{Outcome::found, total, {}} : Route();
}

std::optional<Route> HierarchyQuery::between(Source start, Cell goal, QuickRoutes::Wanted wanted,
                                             const QuickRoutes& quick, Run& run) {
  if (!run.tuning().hierarchy) {
    const double effort = hierarchy_.labels.effort_per_query();
    if (std::min(quick.effort_between(start.cell, goal), tuned::effort_of_a_search) < effort) {
      if (std::optional<Route> found = quick.between(start, goal, wanted, run)) return found;
    }
    const Cell gap = goal - start.cell;
    const double square = 1.0 * gap.row * gap.row + 1.0 * gap.col * gap.col;
    if (tuned::effort_of_a_search + tuned::effort_per_gap_squared * square < effort)
      return std::nullopt;
  }
  std::optional<Route> found = wanted == QuickRoutes::Wanted::total && edits_ == Edits::none
                                   ? total_of(meet(start.cell, goal, false).weight, start, goal)
                                   : route(start, goal);
  if (found) run.note(FastPath::hierarchy);
  return found;
}

std::optional<Route> HierarchyQuery::route(Source start, Cell goal) {
  const auto [up, down, shared, weight] = meet(start.cell, goal, true);
  std::optional<Route> found = total_of(weight, start, goal);
  if (!found || weight == infinity) return found;
  // An edit to an end changes what the weight stands for, and only the route can rule that out.
  if (!*found) return edits_ == Edits::none ? found : std::nullopt;

  std::uint32_t hub = 0;
  while (up[hub] + down[hub] != weight) ++hub;
  paths_.clear();
  from_goal_.trace(hub, paths_);
  std::reverse(paths_.begin(), paths_.end());
  for (Path& path : paths_) path = path.reversed();
  from_start_.trace(hub, paths_);

  std::vector<Cell>& cells = found->cells = {start.cell};
  if (!hierarchy_.arcs.pairs.unpack(paths_, cells, 2 * cell_count(graph_.grid)))
    return std::nullopt;
  // A step so light may be lost in the rounding, so a detour along such steps looks free.
  const double negligible = graph_.has_whole_arcs() ? 0 : weight * 0x1p-34;
  if (edits_ != Edits::none || graph_.steps.wraps() || graph_.cheapest_arc() <= negligible) {
    const double walked = walk_route(graph_, cells, negligible);
    if (!(walked <= (graph_.has_whole_arcs() ? weight : weight * (1 + 0x1p-37))))
      return std::nullopt;
  }
  return found;
}

HierarchyQuery::Label HierarchyQuery::label_of(Cell cell) {
  const std::uint32_t count = place_of(cell).depth + 1U;
  Label label{cell, Pages<double>(padded(count))};
  std::copy_n(from_start_.from(place_of(cell), count, false), count, label.weights.data());
  return label;
}

std::optional<Route> HierarchyQuery::total(const Label& start, const Label& goal) const {
  const std::uint32_t shared = ancestors_shared(place_of(start.cell), place_of(goal.cell));
  return total_of(kernel_.least_sum(start.weights.data(), goal.weights.data(), shared),
                  {start.cell}, goal.cell);
}

}  // namespace lowroad

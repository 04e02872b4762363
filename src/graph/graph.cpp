#include "graph/graph.hpp"

#include <utility>
#include <vector>

namespace lowroad {
namespace {

Walls walls_under(const Rules& rules, CostType type) {
  if (!rules.unit) return {type, rules.walls};
  std::vector<ValueRange> ranges = rules.walls;
  ranges.push_back({0, 0});
  return {type, ranges};
}

}  // namespace

Graph::Graph(const GridView& costs, const Rules& rules)
    : grid(costs),
      walls(walls_under(rules, costs.type())),
      steps(rules, costs.cols()),
      terrain(Terrain::is_in(rules) ? std::make_shared<Terrain>(costs, rules, steps) : nullptr),
      is_uneven_(terrain || steps.wraps()),
      arcs_{0, infinity} {}

Graph::Graph(const GridView& costs, Walls blocked, const Steps& rules, const Survey& known,
             std::shared_ptr<const Terrain> ground, std::shared_ptr<const void> owner)
    : grid(costs),
      walls(std::move(blocked)),
      steps(rules),
      survey(known),
      terrain(std::move(ground)),
      memory(std::move(owner)),
      is_uneven_(terrain || steps.wraps()),
      arcs_{steps.planes() > 1 ? steps.turn_cost() : infinity, steps.turn_cost()} {
  for (int direction = 0; direction < 16; ++direction) {
    if (!steps.allows(direction)) continue;
    const Bounds step = step_bounds(direction);
    arcs_ = {std::min(arcs_.least, step.least), std::max(arcs_.most, step.most)};
  }
}

void Graph::read_costs(Cell first, std::span<double> costs) const {
  if (is_on_disk(grid)) {
    for (double& each : costs) each = cost({first.row, first.col++});
    return;
  }
  read_along_row(grid, first, costs);
  if (survey.may_have_walls) {
    for (double& cost : costs) cost = walls.cost_of(cost);
  }
  if (!terrain) return;
  for (double& cost : costs) cost = terrain->cost_of({first.row, first.col++}, cost);
}

Bounds Graph::step_bounds(int direction, Bounds cells) const {
  const Step& step = steps.toward(direction);
  if (relief() != nullptr) return terrain->sloped_bounds(step, cells);
  const Bounds weights = terrain ? terrain->weight_bounds(step) : Bounds{step.weight, step.weight};
  const auto over = [&](double cost, double weight) {
    return step.kind == StepKind::knight ? step_across(cost, cost, cost, cost, weight)
                                         : step_between(cost, cost, weight);
  };
  return std::visit(
      [&](const auto& price) {
        return price.bounds(over(cells.least, weights.least), over(cells.most, weights.most));
      },
      steps.price());
}

double Graph::uneven_step_cost(Cell from, const Step& step) const {
  const auto at = [&](Cell offset) { return cost(steps.wrapped(from + offset)); };
  if (relief() != nullptr) return is_shut(step, at) ? infinity : sloped_step_cost(from, step);
  return level_step_cost(step, terrain ? terrain->weight(from, step) : step.weight, at);
}

double Graph::sloped_step_cost(Cell from, const Step& step) const {
  const Relief& ground = *relief();
  struct Shares {
    double walked, ridden;
  };
  const auto shares_of = [&](Cell a, Cell b) {
    Shares sums{0, 0};
    for (const Cell cell : {steps.wrapped(from + a), steps.wrapped(from + b)}) {
      (ground.is_ridden(cell) ? sums.ridden : sums.walked) += cost(cell);
    }
    return sums;
  };
  Shares shares = shares_of({}, step.offset);
  if (step.kind == StepKind::knight) {
    const Shares crossed = shares_of(step.beside[0], step.beside[1]);
    shares = {shares.walked + crossed.walked, shares.ridden + crossed.ridden};
  }
  const double weight = terrain->weight(from, step);
  const double length = weight * step.cells_touched();
  const auto height = [&](Cell offset) { return ground.height(steps.wrapped(from + offset)); };
  const double per_rise = ground.per_rise(length, steps.is_reversed());
  if (const auto& half = ground.rule.too_steep_half; half && step.kind == StepKind::knight) {
    const double middle = (height(step.beside[0]) + height(step.beside[1])) * 0.5;
    if (!Relief::is_under((middle - height({})) * (per_rise * 2), *half) ||
        !Relief::is_under((height(step.offset) - middle) * (per_rise * 2), *half))
      return infinity;
  }
  return ground.cost_of({shares.walked, shares.ridden, weight, length * ground.map_unit},
                        (height(step.offset) - height({})) * per_rise);
}

}  // namespace lowroad

#include "core/ground.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lowroad {
namespace {

// The least and the most that an arc can cost where every cell costs `cost`.
std::pair<double, double> arc_range(const Steps& steps, double cost) {
  double least = steps.planes() > 1 ? steps.turn_cost() : infinity;
  double most = steps.turn_cost();
  for (int direction = 0; direction < 16; ++direction) {
    if (!steps.allows(direction)) continue;
    const Step& step = steps.toward(direction);
    double paid = cost;
    if (step.kind == StepKind::knight) {
      paid = knight_cost(cost, cost, cost, cost, step.weight);
    } else if (steps.model() == Model::length) {
      paid = length_cost(cost, cost, step.weight);
    }
    least = std::min(least, paid);
    most = std::max(most, paid);
  }
  return {least, most};
}

}  // namespace

double Ground::cheapest_arc() const { return arc_range(steps, survey.lowest).first; }

double Ground::dearest_arc() const { return arc_range(steps, survey.highest).second; }

bool Ground::has_whole_arcs() const {
  return is_exact() && steps.turn_cost() == std::floor(steps.turn_cost());
}

}  // namespace lowroad

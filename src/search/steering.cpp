#include "search/steering.hpp"

namespace lowroad {
namespace {

// A bound far below the usual cost saves nothing and still has to be worked out. The range keeps
// the bound's own arithmetic clear of underflow and overflow.
bool distance_helps(const Ground& ground) {
  return ground.survey.lowest * 16 >= ground.survey.mean && ground.cheapest_arc() > 1e-100 &&
         ground.survey.lowest > 1e-100 && ground.dearest_arc() < 1e100;
}

}  // namespace

Steering::Steering(const Ground& ground, const Goals& goals, const Landmarks* landmarks)
    : goals_(goals.box()) {
  if (distance_helps(ground)) {
    const auto least = [&](Heading heading) {
      const double lowest = ground.survey.lowest;
      const double weight = ground.steps.toward(static_cast<int>(heading)).weight;
      return shrink *
             (ground.steps.model() == Model::length ? length_cost(lowest, lowest, weight) : lowest);
    };
    per_row_ = least(Heading::s);
    per_col_ = least(Heading::e);
    if (ground.steps.has_diagonals()) diagonal_saving_ = per_row_ + per_col_ - least(Heading::se);
    beeline_ = ground.steps.has_knights();
    // With very oblong cells the saving would cancel away the digits that the bound relies on.
    if (std::max(per_row_, per_col_) > 1e6 * std::min(per_row_, per_col_)) *this = {};
  }
  if (landmarks != nullptr && goals.list().size() == 1 && landmarks->covers(goals.box().first)) {
    goals_ = goals.box();
    landmarks_ = landmarks;
    goal_cost_ = ground.cost(goals_.first);
  }
  if (is_on()) margin_ = 1 + ground.rounding_share();
}

}  // namespace lowroad

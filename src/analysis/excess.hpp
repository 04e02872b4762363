#pragma once

#include "analysis/too_large.hpp"
#include "search/any_angle/routes.hpp"

namespace lowroad {

/// Turns the total of the cheapest route through a cell into `Corridor::excess`.
class Excess {
 public:
  /// `best` is a route's total, and `tolerance` is from `tolerance_of`.
  Excess(const Graph& graph, double best, double highest, double tolerance)
      : graph_(graph), best_(best), margin_(1 + tolerance), highest_(highest * margin_) {}

  /// The limit for the searches from both ends.
  [[nodiscard]] double reach() const {
    return limit_for_routes(graph_, highest_ * margin_, Margin::usual);
  }

  /// Under `Moves::any()` the fields err by more than a narrow corridor allows. They err much alike
  /// for all that is near the best route, so they are measured from their own total at its goal.
  void measure_from(double at_goal) {
    if (!graph_.steps.is_any_angle()) return;
    const double best = std::min(at_goal, limit_for_routes(graph_, best_, Margin::usual));
    highest_ = std::max(highest_ + (best - best_), best);
    best_ = best;
  }

  double operator()(double through) const {
    if (!(through <= highest_)) return infinity;
    if (through >= 0x1p53) refuse_inexact(graph_, through);
    return through <= best_ * margin_ ? 0 : through - best_;
  }

 private:
  const Graph& graph_;
  double best_, margin_, highest_;
};

/// What the fields make of a route of lines is not quite 0 all along it, and this makes it so.
void clear_excess_along(const Graph& graph, std::span<const Cell> route, Store<double>& excess);

}  // namespace lowroad

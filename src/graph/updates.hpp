// How a state's total follows from its neighbours', one state at a time: by an arc, and under
// `Moves::any()` also through a triangle. `total_at` gives the total of any state on the grid.
#pragma once

#include <algorithm>
#include <array>

#include "graph/graph.hpp"

namespace lowroad {

/// The best that a triangle offers, and how far that way lies toward its diagonal neighbour.
struct TriangleOffer {
  double total = infinity;
  double share = 0;
};

/// `side` and `diagonal` are the directions of two steps into `to`, 45 degrees apart, which come
/// from the two corners.
TriangleOffer through_triangle(const Graph& graph, Cell to, int side, int diagonal,
                               const Corner<double>& from_side,
                               const Corner<double>& from_diagonal);

/// What the eight neighbours offer a cell under `Moves::any()`.
class CellUpdate {
 public:
  /// Neighbours whose totals are above `most` are passed over.
  template <typename TotalAt>
  CellUpdate(const Graph& graph, Cell cell, double most, const TotalAt& total_at)
      : graph_(graph), cell_(cell), most_(most) {
    for (int arc = 0; arc < 8; ++arc) {
      const State from = graph.steps.before({cell}, arc);
      const double total = graph.grid.contains(from.cell) ? total_at(from) : infinity;
      if (total <= most && total < infinity) corners_[arc] = {total, graph.arc_cost(from, arc)};
    }
  }

  /// The lowest offer, if that is at most `most`.
  [[nodiscard]] double best() const;

  /// A bit for each arc that leads the way of an offer of exactly `most`. A triangle's way lies
  /// between two arcs, so it takes each in proportion, by an even sequence over the rows or the
  /// columns. Following those arcs then stays within a cell or two of the true line, as in
  /// Glimm's random choice method.
  [[nodiscard]] unsigned tight_arcs() const;

 private:
  template <typename Visit>
  void for_each_offer(const Visit& visit) const;

  static constexpr Corner<double> none{infinity, infinity};

  const Graph& graph_;
  Cell cell_;
  double most_;
  std::array<Corner<double>, 8> corners_{none, none, none, none, none, none, none, none};
};

/// The best that `from` offers `to` by its arc and that arc's two triangles.
template <typename TotalAt>
double any_angle_offer(const Graph& graph, const Corner<double>& from, int arc, Cell to,
                       const TotalAt& total_at) {
  double best = from.total + from.step;
  for (const int other : {(arc + 1) % 8, (arc + 7) % 8}) {
    const State beside = graph.steps.before({to}, other);
    if (!graph.grid.contains(beside.cell)) continue;
    const double total = total_at(beside);
    if (!(total < std::min(best, total_at(State{to})))) continue;
    const Corner<double> corner{total, graph.arc_cost(beside, other)};
    const TriangleOffer offer = arc % 2 == 0
                                    ? through_triangle(graph, to, arc, other, from, corner)
                                    : through_triangle(graph, to, other, arc, corner, from);
    best = std::min(best, offer.total);
  }
  return best;
}

/// Calls `visit(to, total)` with what `from`, which has `total`, offers each state that has a
/// higher one. An offer may be infinite.
template <typename TotalAt, typename Visit>
void for_each_offer(const Graph& graph, State from, double total, const TotalAt& total_at,
                    const Visit& visit) {
  const auto may_gain = [&](State to) { return total_at(to) > total; };
  if (!graph.steps.is_any_angle()) [[likely]] {
    return graph.for_each_arc(
        from, [&](State to, double cost) { visit(to, total + cost); }, may_gain);
  }
  for (const int arc : graph.steps.arcs()) {
    const State to = graph.steps.after(from, arc);
    if (!graph.grid.contains(to.cell) || !may_gain(to)) continue;
    if (const double step = graph.arc_cost(from, arc); step < infinity)
      visit(to, any_angle_offer(graph, {total, step}, arc, to.cell, total_at));
  }
}

}  // namespace lowroad

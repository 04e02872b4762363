#pragma once

#include <unordered_map>

#include "job/ruler.hpp"

namespace lowroad::job {

struct Snap {
  Cell cell;
  double distance;
};

/// The cell that holds a position and those next to it, from the nearest centre to the farthest.
/// A tie goes to the first in reading order. The distances are NaN if the ruler cannot measure.
std::vector<Snap> cells_round(Point position, const Graph& graph, const Ruler& ruler);

/// Finds the open cells that are nearest to places. Its arguments must outlive it.
class Snapper {
 public:
  Snapper(const Graph& graph, const Ruler& ruler) : graph_(graph), ruler_(ruler) {}

  /// The one whose centre is nearest to any of `positions`, and at most `reach` from it. A tie goes
  /// to the first in reading order.
  std::optional<Snap> nearest(std::span<const Point> positions, double reach);

 private:
  /// The first and last columns of open cells that lie side by side.
  using Runs = std::vector<std::pair<std::int32_t, std::int32_t>>;

  const Runs& open_runs(std::int32_t row);
  void try_row(std::int32_t row, Point position, std::optional<Snap>& best, double& reach);

  const Graph& graph_;
  const Ruler& ruler_;
  std::unordered_map<std::int32_t, Runs> rows_;
};

}  // namespace lowroad::job

#pragma once

#include <memory>
#include <optional>

#include "search/common/landmarks.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// Knows when landmarks would pay, from the searches since they were last made.
class LandmarkTally {
 public:
  /// Counts the work of a search from `start`.
  void count(Cell start, double effort);
  /// The start of the longest search so far, which is likely to lie in the largest region.
  [[nodiscard]] std::optional<Cell> anchor() const { return anchor_; }
  /// Whether new ones would cost less than the work counted, times `outlook`.
  [[nodiscard]] bool would_pay(const Graph& graph, double outlook) const;

  void start_again() { effort_ = 0; }

 private:
  double effort_ = 0;
  std::optional<Cell> anchor_;
  double anchor_effort_ = -1;
};

/// Landmarks for the region of `anchor`, or if that is unset or a wall, for what seems the largest.
/// Null if no open cell turns up.
std::shared_ptr<const Landmarks> make_landmarks(const Graph& graph, std::optional<Cell> anchor,
                                                Run& run);

}  // namespace lowroad

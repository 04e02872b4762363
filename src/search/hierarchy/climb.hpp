#pragma once

#include <vector>

#include "search/hierarchy/hierarchy.hpp"

namespace lowroad {

/// The ways up from one cell to its ancestors: by arcs or exit labels to the labelled levels, and
/// from there by the labels. It needs no queue, since the ancestors are in order. Its memory serves
/// one cell after another.
class Climb {
 public:
  Climb(const Hierarchy& hierarchy, const MinPlus& kernel);

  /// The least weight up to each ancestor, by depth. Only the first `wanted` are worked out. They
  /// last until the next call.
  const double* from(TreePlace start, std::uint32_t wanted, bool is_traced);

  /// Adds the paths of the way up to one of those, the last first. The climb `is_traced`.
  void trace(std::uint32_t hub, std::vector<Path>& paths) const;

 private:
  /// Where the climb by arcs comes to a label.
  struct Access {
    const double* label;
    double weight;
    std::uint32_t depth;
  };

  /// Returns the highest node that it comes to, which has no labels.
  template <bool IsTraced>
  NodeId climb_by_arcs();
  void add_access(const double* label, double weight, std::uint32_t depth);
  void trace_arcs(std::uint32_t depth, std::vector<Path>& paths) const;
  void trace_labels(std::uint32_t depth, std::uint32_t hub, std::vector<Path>& paths) const;

  const Hierarchy& hierarchy_;
  const MinPlus& kernel_;
  TreePlace start_{};
  /// By depth: the weights by arcs alone, and those by arcs and labels.
  Pages<double> by_arcs_, by_labels_;
  /// By depth: the arc that gave its weight, above 16 bits for the depth of that arc's tail.
  Pages<std::uint64_t> arrivals_;
  std::vector<Access> accesses_;
};

}  // namespace lowroad

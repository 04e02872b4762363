#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include "analysis/live/changing_graph.hpp"

namespace lowroad {

/// How a map's costs have moved since some moment.
class CostDrift {
 public:
  /// Whether no cell is cheaper than it was.
  [[nodiscard]] bool is_harmless() const { return cheaper_ == 0 && !is_lost_; }
  [[nodiscard]] bool is_none() const { return costs_then_.empty() && !is_lost_; }
  /// Whether too much has changed to keep track of.
  [[nodiscard]] bool is_lost() const { return is_lost_; }

  /// `graph` has the changes.
  void note(const Graph& graph, std::span<const Change> changes);

 private:
  std::unordered_map<std::size_t, double> costs_then_;
  std::int64_t cheaper_ = 0;
  bool is_lost_ = false;
};

}  // namespace lowroad

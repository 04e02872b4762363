#pragma once

#include <optional>

#include "search/hierarchy/forecast.hpp"

namespace lowroad {

/// Searches that a hierarchy could take the place of.
struct Demand {
  /// As `SearchEffort` has it.
  double effort = 0;
  double queries = 0;

  friend Demand operator+(Demand a, Demand b) {
    return {a.effort + b.effort, a.queries + b.queries};
  }
};

/// Knows when a hierarchy would pay, from the searches since the map last changed.
class HierarchyTally {
 public:
  void count(Demand done) { counted_ = counted_ + done; }
  [[nodiscard]] Demand counted() const { return counted_; }

  /// Whether it could pay, if searches of this effort were foreseen. It reads nothing of the map.
  [[nodiscard]] bool might_pay(const Graph& graph, double foreseen) const {
    return counted_.effort + foreseen > Forecast::least_gain_to_pay(graph);
  }
  /// Whether it would save more than it costs, on the searches counted and those `foreseen`.
  [[nodiscard]] bool would_pay(const Graph& graph, Demand foreseen) {
    const auto [effort, queries] = counted_ + foreseen;
    if (!might_pay(graph, foreseen.effort)) return false;
    const Forecast& forecast = forecast_ ? *forecast_ : forecast_.emplace(graph);
    return effort - queries * forecast.effort_per_query() > forecast.gain_to_pay();
  }

 private:
  Demand counted_;
  std::optional<Forecast> forecast_;
};

}  // namespace lowroad

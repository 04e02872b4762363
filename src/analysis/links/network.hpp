#pragma once

#include <span>
#include <vector>

#include "lowroad/links.hpp"
#include "search/common/task.hpp"

namespace lowroad {

/// What every step of `links` works on.
struct Network {
  const Graph& graph;
  /// The same ground, for searches that start where routes end.
  const Graph& backward;
  std::span<const Place> places;
  /// The targets, or else the places again.
  std::span<const Place> ends;
  double limit;
};

inline std::vector<Source> sources_of(std::span<const Place> places) {
  std::vector<Source> sources;
  for (const Place& place : places) {
    for (const Cell cell : place) sources.push_back({cell});
  }
  return sources;
}

inline std::vector<Source> seeds_of(const Graph& graph, const Place& place) {
  return seeds_of(graph, sources_of({&place, 1}));
}

}  // namespace lowroad

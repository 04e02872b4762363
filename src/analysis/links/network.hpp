#pragma once

#include <span>
#include <vector>

#include "lowroad/links.hpp"
#include "search/common/task.hpp"

namespace lowroad {

/// The end of a link that its search starts from.
enum class Hub : std::uint8_t {
  from,
  to,
  /// Whichever saves the most work. Direction must not matter, and there must be no targets.
  either
};

/// What every step of `links` works on.
struct Network {
  const Graph& graph;
  /// The same ground, for searches that start where routes end.
  const Graph& backward;
  std::span<const Place> places;
  /// The targets, or else the places again.
  std::span<const Place> ends;
  double limit;
  Hub best_hub;
};

inline const Graph& graph_from(Hub hub, const Network& network) {
  return hub == Hub::to ? network.backward : network.graph;
}

inline bool is_joined(const Link& link) { return link.total < infinity; }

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

#pragma once

#include "analysis/check.hpp"
#include "job/places.hpp"
#include "lowroad/lowroad.hpp"

namespace lowroad::job {

/// A request, worked out on a map: all that a search needs. Both must outlive it.
struct Question {
  Question(const Map& on, const Request& asked);

  [[nodiscard]] Route solve(const Options& options) const;
  [[nodiscard]] Field field(const Options& options, FieldExtras extras) const;
  [[nodiscard]] Corridor corridor(const Options& options, double within) const;
  [[nodiscard]] Solver solver() const { return Solver(map.costs.view, rules); }
  /// As `lowroad::first_fault`.
  [[nodiscard]] std::optional<std::string> first_fault(std::span<const Cell> cells, double total,
                                                       const Options& options) const;

  /// As `follow_route`, with the map's distances under any model; those are NaN if it has none.
  [[nodiscard]] std::vector<Waypoint> follow(std::span<const Cell> cells) const;

  [[nodiscard]] bool has_open_start() const;
  [[nodiscard]] std::string why_no_route(Outcome outcome) const;

  const Map& map;
  const Request& request;
  /// With the map's walls, lengths and heights.
  Rules rules;
  Places starts;
  std::vector<Source> sources;  ///< The starts, with their totals.
  std::vector<Cell> goals;
  /// Counts toward the time of the search.
  double measuring_seconds = 0;
};

std::vector<Source> as_sources(std::span<const Cell> cells, std::span<const double> totals);

/// The error's message and what to try. A track has no `max-cost` to suggest.
std::string with_remedy(const Error& error, const Caller& caller, bool is_track = false);

}  // namespace lowroad::job

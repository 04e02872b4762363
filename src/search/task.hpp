#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "search/goals.hpp"
#include "search/steering.hpp"

namespace lowroad {

/// One question, as every method takes it.
struct Task {
  /// The open starts in reading order, each with the total on standing there.
  std::vector<Source> seeds;
  /// Dearer cells are unreachable.
  double limit = infinity;
  Goals goals = {};
  Steering steering = {};

  /// A search is over when no key is this low. Draining the equal ones too makes every cheapest
  /// route's totals final, so the traceback chooses among the same routes whatever the method.
  [[nodiscard]] double last_key() const {
    // Adding zero turns a limit of -0 into 0.
    return steering.highest_key(std::min(limit, goals.enough())) + 0.0;
  }
};

/// Throws `Error` unless there is a start, all are on the grid and their totals are usable.
void validate_starts(const GridView& grid, std::span<const Source> starts);
void validate_goals(const GridView& grid, std::span<const Cell> goals);

std::vector<Source> seeds_of(const Ground& ground, std::span<const Source> starts);

/// Whether all their totals are whole numbers.
bool is_whole(std::span<const Source> seeds);

}  // namespace lowroad

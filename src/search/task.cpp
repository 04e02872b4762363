#include "search/task.hpp"

#include <cmath>

#include "core/words.hpp"
#include "lowroad/error.hpp"

namespace lowroad {

void validate_starts(const GridView& grid, std::span<const Source> starts) {
  if (starts.empty()) throw Error(Error::Kind::bad_argument, "there is no start");
  for (const Source& start : starts) {
    require_on_grid(grid, start.cell, "the start");
    if (start.total >= 0 && std::isfinite(start.total)) continue;
    throw Error(Error::Kind::bad_argument,
                "the starting total at " + to_text(start.cell) + " must be finite and 0 or more");
  }
}

void validate_goals(const GridView& grid, std::span<const Cell> goals) {
  if (goals.empty()) throw Error(Error::Kind::bad_argument, "there is no goal");
  for (const Cell goal : goals) require_on_grid(grid, goal, "the goal");
}

std::vector<Source> seeds_of(const Ground& ground, std::span<const Source> starts) {
  std::vector<Source> seeds;
  seeds.reserve(starts.size());
  for (const Source& start : starts) {
    if (ground.is_open(start.cell)) {
      seeds.push_back({start.cell, ground.start_total(start.cell, start.total)});
    }
  }
  sort_ends(seeds);
  return seeds;
}

bool is_whole(std::span<const Source> seeds) {
  return std::all_of(seeds.begin(), seeds.end(),
                     [](const Source& seed) { return seed.total == std::floor(seed.total); });
}

}  // namespace lowroad

#include "race.hpp"

#include <cstring>

#include "base/stopwatch.hpp"
#include "generate/generate.hpp"
#include "search/common/run.hpp"

namespace lowroad::web {

Race::Race(const std::string& kind, int side)
    : side_(side), by_reference_(static_cast<std::size_t>(side) * side), by_tiles_(by_reference_) {
  if (kind == "terrain")
    friction_ = generate::terrain(side, side, 1).costs;
  else
    rooms_ = generate::dungeon(side, side, 1).costs;
}

double Race::run(bool by_reference) {
  const GridView grid = rooms_.empty() ? GridView(friction_.data(), side_, side_)
                                       : GridView(rooms_.data(), side_, side_);
  const Rules rules{.moves = rooms_.empty() ? Moves::eight() : Moves::four()};
  const ScopedTuning tuning({.method = by_reference ? Method::reference : Method::tiles});
  Stopwatch watch;
  field(grid, Cell{side_ / 2, side_ / 2}, rules, {},
        {.out = std::span(by_reference ? by_reference_ : by_tiles_)});
  return watch.lap();
}

bool Race::agrees() const {
  return std::memcmp(by_reference_.data(), by_tiles_.data(), totals().size_bytes()) == 0;
}

}  // namespace lowroad::web

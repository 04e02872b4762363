#pragma once

#include <utility>
#include <vector>

#include "graph/box.hpp"
#include "io/common/features.hpp"

namespace lowroad {

/// The steps by `step` whose lines, from centre to centre, meet the outline of the polygon at the
/// figure `index`. Each is its two cells, with the one that is nearer to the meeting first. Only
/// those in or next to `box` are given, and `step` leads right or down by one cell.
std::vector<std::pair<Cell, Cell>> steps_across(const Features& features, std::size_t index,
                                                Cell step, const Box& box);

}  // namespace lowroad

#pragma once

#include "core/ground.hpp"
#include "search/run.hpp"

namespace lowroad {

/// Checks the rules and the costs, and learns what the choice of method needs.
/// Throws `Error` for rules that mean nothing, or names the first cell with a negative cost.
Ground survey_ground(const GridView& grid, const Rules& rules, Run& run);

}  // namespace lowroad

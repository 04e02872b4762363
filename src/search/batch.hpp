#pragma once

#include <span>
#include <vector>

#include "lowroad/solver.hpp"
#include "search/prepared_map.hpp"

namespace lowroad {

/// `Solver::totals`, for queries that are known to be on the grid.
std::vector<double> answer_batch(PreparedMap& map, std::span<const Query> queries, Run& run);

}  // namespace lowroad

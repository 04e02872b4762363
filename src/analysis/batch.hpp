#pragma once

#include <span>
#include <vector>

#include "analysis/live/prepared_map.hpp"

namespace lowroad {

/// `Solver::totals`, for queries that are known to be on the grid. The hierarchy answers those that
/// it is quicker for, and is first made if a sample shows that it would pay.
std::vector<double> answer_batch(PreparedMap& map, std::span<const Query> queries, Run& run);

}  // namespace lowroad

#pragma once

#include <span>
#include <vector>

#include "analysis/live/prepared_map.hpp"
#include "analysis/query_groups.hpp"

namespace lowroad {

/// Fills in the `totals` of `queries`, whose ends are open, without the hierarchy. Those that share
/// an end share a search.
void answer_by_searches(PreparedMap& map, std::vector<PlacedQuery> queries,
                        std::span<double> totals, Run& run);

}  // namespace lowroad

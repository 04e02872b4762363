#pragma once

#include <cstdint>

#include "platform/pages.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// `tight_arcs` under `Moves::any()`: those of `Neighbourhood::tight_arcs`, at the cells they
/// leave.
Pages<std::uint16_t> tight_arcs_of_triangles(const Graph& graph, const double* totals, Run& run);

}  // namespace lowroad

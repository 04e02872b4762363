#pragma once

#include <cstdint>

#include "platform/pages.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// For each state, a bit for each arc out of it that accounts exactly for the total at its end.
Pages<std::uint16_t> tight_arcs(const Graph& graph, const double* totals, Run& run);

}  // namespace lowroad

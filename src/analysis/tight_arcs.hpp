#pragma once

#include <cstdint>

#include "platform/pages.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// Exactly, or as `leads_up_to` has it.
enum class Tightness : bool { exact, leading_up };

/// For each state, a bit for each arc out of it that accounts for the total at its end.
Pages<std::uint16_t> tight_arcs(const Graph& graph, const double* totals, Run& run,
                                Tightness tightness = Tightness::exact);

}  // namespace lowroad

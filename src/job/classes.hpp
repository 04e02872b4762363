#pragma once

#include "job/request.hpp"

namespace lowroad::job {

/// The unit in force for a column with this heading, where `given` is the request's. Throws if the
/// two conflict, or if it names speeds and neither has a unit.
std::optional<SpeedUnit> unit_under(std::string_view heading, std::optional<SpeedUnit> given,
                                    const std::string& file, const Caller& caller);

/// The request's options for reading, with its cost table read. Fills `motor` if that table has
/// modes and they matter.
ReadOptions with_table(const Request& request, CostTable& motor);

}  // namespace lowroad::job

#pragma once

#include "job/request.hpp"

namespace lowroad::job {

/// The request's options for reading, with its cost table read. Fills `motor` if that table has
/// modes and they matter.
ReadOptions with_table(const Request& request, CostTable& motor);

}  // namespace lowroad::job

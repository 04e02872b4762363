#pragma once

#include "job/place_files.hpp"

namespace lowroad::job {

/// Moves or leaves out each place that has no open cell, and says so. Throws if none is on the
/// grid.
void settle(SiteFile& file, const Map& map, const Request& request, const Rules& rules);

}  // namespace lowroad::job

#pragma once

// The files that GIS programs keep beside a raster or a shapefile, and would apply to a new one of
// the same name. Those that are named by its stem alone may be another dataset's.

#include <string>

#include "platform/files/output.hpp"

namespace lowroad::job {

/// Has those of `output`, which is written in `format`, removed when it is replaced.
void discard_sidecars(Outputs& outputs, const Output& output, const std::string& format);

/// For a format whose coordinate system is in a `.prj` file. Returns whether that file is the
/// output's to write. Throws if it is another dataset's, and does not say `system`.
bool claim_prj(Outputs& outputs, const Output& output, const std::string& system);

}  // namespace lowroad::job

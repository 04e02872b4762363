#pragma once

#include <algorithm>

#include "io/common/grid_file.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {

/// It may be the user's own work, so it is not removed.
inline void note_if_left_over(const std::string& sidecar, const Caller& caller) {
  if (is_there(sidecar)) {
    caller.note(sidecar + " is left from before, and GIS programs will apply it to the new file");
  }
}

/// Whether `path` was read with the grid. Such a `.prj` file already says what a result's would.
inline bool is_companion(const std::string& path, const GridFile& source) {
  return std::ranges::any_of(source.companions, [&](const std::string& companion) {
    return is_same_file(companion, path);
  });
}

}  // namespace lowroad::job

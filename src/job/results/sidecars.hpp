#pragma once

#include <algorithm>
#include <filesystem>

#include "io/common/grid_file.hpp"

namespace lowroad::job {

/// It may be the user's own work, so it is not removed.
inline void note_if_left_over(const std::filesystem::path& sidecar, const Caller& caller) {
  if (std::error_code ignored; std::filesystem::exists(sidecar, ignored)) {
    caller.note(sidecar.string() +
                " is left from before, and GIS programs will apply it to the new file");
  }
}

/// Whether `path` was read with the grid. Such a `.prj` file already says what a result's would.
inline bool is_companion(const std::filesystem::path& path, const GridFile& source) {
  return std::ranges::any_of(source.companions, [&](const std::string& companion) {
    std::error_code ignored;
    return std::filesystem::equivalent(companion, path, ignored);
  });
}

}  // namespace lowroad::job

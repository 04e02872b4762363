#pragma once

// Grids whose values are not costs until the user says what they mean.

#include <string>

#include "io/common/grid_file.hpp"

namespace lowroad::job {

/// The cause and the remedy for a maze in black and white, truths, a game's tiles or a ROS map's
/// bare image. Empty for any other file, and where `options` say enough.
std::string why_not_costs(const std::string& name, const GridFile& file,
                          const ReadOptions& options);

}  // namespace lowroad::job

#pragma once

#include "io/grid_file.hpp"
#include "io/input.hpp"

namespace lowroad {

/// Reads a grid in any format, which it tells by the content. Throws `Failure`.
GridFile read_grid(Input& input, const ReadOptions& options = {});

}  // namespace lowroad

#pragma once

#include <string>

#include "io/common/grid_file.hpp"
#include "io/grid/tiled/parts.hpp"

namespace lowroad::tiled {

inline bool is_tile_layer(const Part& part) {
  return part.parent != nullptr && !part.is_chunk &&
         (part.field("type") == "tilelayer" || !part.ids.empty() || !part.text.empty());
}

/// The tile layer that `options` names by its name, its path through groups or its number from 1,
/// or else the only one.
const Part& chosen_layer(const std::string& file, const Parts& parts, const ReadOptions& options);

}  // namespace lowroad::tiled

#pragma once

// The maps of the Tiled editor, as XML (TMX) or as JSON (TMJ).

#include <string_view>

#include "io/common/grid_file.hpp"
#include "platform/files/input.hpp"

namespace lowroad {

// `start` is the first of the file's text, and `ending` that of its name.
bool is_tmx(std::string_view start, std::string_view ending);
bool is_tmj(std::string_view start, std::string_view ending);

/// The tile numbers of one layer. `format` is `tmx` or `tmj`.
GridFile read_tiled_map(Input& input, InputFormat format, const ReadOptions& options);

}  // namespace lowroad

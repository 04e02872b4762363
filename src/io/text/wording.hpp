#pragma once

// Telling a text grid's comments from its rows, which may start with a wall.

#include <string_view>

#include "io/common/headings.hpp"
#include "io/text/legend.hpp"

namespace lowroad {

/// Of the start of a line, whatever separates its parts. Runs of a map's characters are cells.
Wording wording_of(std::string_view line, const Legend& legend);

/// Whether `line` is a `#` followed by words, and not a row that starts with a wall.
bool is_comment(std::string_view line, const Legend& legend);

/// `line` up to a comment at its end.
std::string_view without_comment(std::string_view line, const Legend& legend);

}  // namespace lowroad

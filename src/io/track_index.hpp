#pragma once

#include <string_view>

namespace lowroad {

/// If a file of tracks is a table with column names and an index under an empty corner cell, as
/// pandas and R write it, returns its separator; else 0. The file `goes_on` if `start` is not all.
char separator_after_index(std::string_view start, bool goes_on);

}  // namespace lowroad

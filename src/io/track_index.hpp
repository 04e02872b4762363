#pragma once

#include <string_view>

namespace lowroad {

/// If `start` begins a table with column names and an index under an empty corner cell, as pandas
/// and R write it, or under a name such as "point", returns its separator; else 0. `goes_on` says
/// that the file has more after it.
char separator_after_index(std::string_view start, bool goes_on);

}  // namespace lowroad

#pragma once

#include "job/map.hpp"

namespace lowroad::job {

/// Reads a grid's file and those that the request names, and gives the caller any notes.
Map load_map(const std::string& path, const Request& request);
/// The same for values in memory, which must outlive it.
Map map_of(const GridView& values, const Request& request);

/// Throws if more than one of `paths` is "-".
void require_one_standard_input(const std::vector<std::string>& paths);

}  // namespace lowroad::job

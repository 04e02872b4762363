#pragma once

#include <string_view>

#include "gdal/plugin.hpp"

namespace lowroad {

/// The plug-in, loaded on first use; null if it is missing or will not load.
const LowroadGdal* find_gdal();

/// The same, or else a `Failure` about `file` that starts with `need` and says how to add it.
const LowroadGdal& require_gdal(std::string_view file, std::string_view need);

}  // namespace lowroad

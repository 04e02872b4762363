#pragma once

#include <string_view>

#include "io/geo/plugin_interface.hpp"

namespace lowroad {

/// Lets the plug-in, once it is loaded, tune GDAL for the whole process and forbid it any socket.
/// Only the program may call this, since a host has its own uses for both.
void give_process_to_gdal();

/// The plug-in, loaded on first use; null if it is missing or will not load.
const LowroadGdal* find_gdal();

/// The same, or else a `Failure` about `file` that starts with `need` and says how to add it.
const LowroadGdal& require_gdal(std::string_view file, std::string_view need);

}  // namespace lowroad

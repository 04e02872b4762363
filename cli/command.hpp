#pragma once

#include <cstdint>

#include "base/caller.hpp"
#include "base/failure.hpp"
#include "platform/files/streams.hpp"

namespace lowroad::cli {

enum class Exit : std::uint8_t {
  done = 0,
  no = 1,  ///< A valid question whose answer is no.
  failed = 2,
};

class Flags;

/// Declares its flags, parses them and does its work. To fail, it throws `Failure` or `Error`.
using Command = Exit(Flags& flags);
Command solve_command, lanes_command, check_command, generate_command, field_command,
    corridor_command, links_command, batch_command, info_command;

/// Writes "lowroad: MESSAGE" as a line on standard error, with control characters escaped.
inline void report(std::string_view message) {
  write_standard_error("lowroad: " + escaped(message) + '\n');
}

inline const Caller program{as_flag, [](const std::string& note) { report("note: " + note); }};

inline constexpr const char* grid_help =
    "Text, .npy, PNG, PGM, .asc, .map, a ROS or Tiled map, or a raster that GDAL reads; - is "
    "standard input";
inline constexpr const char* places_help =
    "A vector file or FILE:LAYER, a table with row,col or x,y or lon,lat, or a grid of ids";

}  // namespace lowroad::cli

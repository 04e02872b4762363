#pragma once

// A reader for each format of grid that has a header. `read_grid` chooses among them.

#include <string>
#include <string_view>

#include "io/common/grid_file.hpp"
#include "platform/files/input.hpp"

namespace lowroad {

/// The result shares `bytes` unless they need converting.
GridFile read_npy(const std::string& file, const Bytes& bytes);

GridFile read_png(const std::string& file, std::string_view bytes);

/// PGM, and its colour twin PPM.
bool is_pgm(std::string_view start);
GridFile read_pgm(const std::string& file, std::string_view bytes);

bool is_esri_ascii(std::string_view text);
GridFile read_esri_ascii(const std::string& file, std::string_view text, const Caller& caller);
/// Takes the coordinate system from the `.prj` beside `file`, if there is one.
void read_prj(const std::string& file, GridFile& grid);

bool is_moving_ai_map(std::string_view text);
GridFile read_moving_ai_map(const std::string& file, std::string_view text,
                            const ReadOptions& options);

/// Through the plug-in. `what` says what the file seems to be, for when there is none.
GridFile read_with_gdal(Input& input, const ReadOptions& options, std::string_view what);

/// The brightness of a colour, rounded.
constexpr unsigned brightness(unsigned red, unsigned green, unsigned blue) {
  return (299 * red + 587 * green + 114 * blue + 500) / 1000;
}

/// Reads a grid in any format, which it tells by the content. Throws `Failure`.
GridFile read_grid(Input& input, const ReadOptions& options = {});

}  // namespace lowroad

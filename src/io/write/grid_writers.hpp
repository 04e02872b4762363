#pragma once

// Infinity and NaN are unreachable: `inf` in text, and nodata in the formats that have it.
// `most_threads` is 0 for every core, and changes no byte.

#include <optional>
#include <string>

#include "io/gdal/tiff.hpp"
#include "lowroad/grid.hpp"
#include "platform/files/output.hpp"
#include "render/image.hpp"

namespace lowroad {

void write_text_grid(Output& output, const GridView& grid, char separator, int most_threads);

/// In the grid's own type, row after row.
void write_npy(Output& output, const GridView& grid, int most_threads);

/// Throws if the format cannot hold `place`.
void require_esri_ascii_holds(const std::string& file, const Georeference& place);
void write_esri_ascii(Output& output, const GridView& grid, const GridLabels& labels,
                      int most_threads);

/// Whether anything reads a grid once it is written. One that is spent lies on `Pages`, row after
/// row.
enum class Afterwards : bool { kept, spent };

/// In tiles.
void write_geotiff(Output& output, const GridView& grid, const GridLabels& labels, bool compressed,
                   int most_threads, Afterwards afterwards = Afterwards::kept);

void write_png(Output& output, const Image& image, int most_threads);

}  // namespace lowroad

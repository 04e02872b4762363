#pragma once

// Infinity and NaN are unreachable: `inf` in text, and nodata in the formats that have it.

#include <optional>
#include <string>

#include "io/common/georeference.hpp"
#include "lowroad/grid.hpp"
#include "platform/files/output.hpp"
#include "render/image.hpp"

namespace lowroad {

/// What the GIS formats record besides the values.
struct GridLabels {
  std::optional<Georeference> georeference = std::nullopt;
  /// Stands for the unreachable cells. A grid of whole numbers must already hold it there.
  std::optional<double> nodata = std::nullopt;
};

void write_text_grid(Output& output, const GridView& grid, char separator);

/// In the grid's own type, row after row.
void write_npy(Output& output, const GridView& grid);

/// Throws if the format cannot hold `place`.
void require_esri_ascii_holds(const std::string& file, const Georeference& place);
void write_esri_ascii(Output& output, const GridView& grid, const GridLabels& labels);

/// Through the GDAL plug-in.
void write_geotiff(Output& output, const GridView& grid, const GridLabels& labels);

void write_png(Output& output, const Image& image);

}  // namespace lowroad

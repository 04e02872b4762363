#pragma once

#include <optional>
#include <string>

#include "io/common/georeference.hpp"
#include "io/common/tiff_header.hpp"
#include "io/common/tiff_tiles.hpp"

namespace lowroad {

/// What the GIS formats record besides the values.
struct GridLabels {
  std::optional<Georeference> georeference = std::nullopt;
  /// Stands for the unreachable cells. A grid of whole numbers must already hold it there.
  std::optional<double> nodata = std::nullopt;
  std::string unit = {};
};

/// The header of a GeoTIFF of those tiles, for `file`. If they are `compressed`, that is by
/// Deflate, and real numbers first pass through the predictor for floating point.
TiffHeader geotiff_header(const std::string& file, const TiffTiles& tiles, const GridLabels& labels,
                          bool compressed);

/// The `.aux.xml` that the GeoTIFF `file` needs in `system`; empty if its own keys can hold that.
std::string tiff_sidecar_for(const std::string& file, const std::string& system);

}  // namespace lowroad

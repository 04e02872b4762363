#pragma once

#include <optional>
#include <string>

#include "io/common/georeference.hpp"
#include "io/gdal/library.hpp"

namespace lowroad::gdal {

/// Doubles row after row, with NaN for nodata.
struct Surface {
  GridView cells;
  const Georeference& place;
};

/// Writes into `to`, bilinearly, leaving the cells that `from` does not cover. Returns the cause if
/// that fails.
std::optional<std::string> resample(const Api& api, Surface from, Surface to);

}  // namespace lowroad::gdal

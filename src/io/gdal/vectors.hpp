#pragma once

// Vector files, in and out.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "io/common/features.hpp"

namespace lowroad::gdal {

struct VectorSource {
  /// Its path, or what messages call `bytes`.
  std::string name;
  /// Empty if none was asked for.
  std::string layer = {};
  std::optional<std::string_view> bytes = std::nullopt;
  /// Whether it has to be a vector file, so that GDAL's reason for not opening it is an error.
  bool is_certain = false;
};

/// Labels the features with `attribute`, in any case. Nothing if it is not a vector file.
std::optional<FeatureFile> read_vectors(const VectorSource& source, const std::string& attribute);

/// The cells of a workbook's sheet, which need not be named if no other has any.
std::string sheet_as_csv(const std::string& file, const std::string& sheet);

/// Takes one of the files that make up a result: its ending, with the dot, and its bytes.
using FileSink = std::function<void(const std::string&, std::string_view)>;

/// `format` is geojson, gpkg, shp, kml or gpx. For the last two the layer is in WGS 84.
void write_vectors(const std::string& file, const std::string& format, const Layer& layer,
                   const FileSink& take);

}  // namespace lowroad::gdal

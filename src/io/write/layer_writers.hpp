#pragma once

// GDAL's writers of these two formats take text that looks like JSON or XML for markup. Text must
// be UTF-8.

#include <algorithm>
#include <span>

#include "io/common/features.hpp"
#include "platform/files/output.hpp"

namespace lowroad {

/// Those of one feature.
inline std::span<const Figure> figures_of(const Features& features, std::size_t feature) {
  const std::span<const Figure> all = features.figures;
  const auto count_before = [&](std::size_t bound) {
    const auto is_before = [&](const Figure& figure) { return figure.feature < bound; };
    return static_cast<std::size_t>(std::partition_point(all.begin(), all.end(), is_before) -
                                    all.begin());
  };
  return all.first(count_before(feature + 1)).subspan(count_before(feature));
}

void write_geojson(Output& output, const Layer& layer);

/// A track for each feature, which is lines in WGS 84. The attribute `name` is its name, and the
/// others are extensions as GDAL reads them.
void write_gpx(Output& output, const Layer& layer);

}  // namespace lowroad

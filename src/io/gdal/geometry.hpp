#pragma once

// Between lowroad's figures and GDAL's geometries.

#include "io/common/features.hpp"
#include "io/gdal/objects.hpp"

namespace lowroad::gdal {

inline Owned geometry_of(const Session& gdal, Handle geometry) {
  return {geometry, {gdal->OGR_G_DestroyGeometry}};
}

/// Adds a geometry of any kind, or null, to the last feature. Curves become lines.
void add_geometry(const Session& gdal, Handle geometry, Features& features);

/// The point, line or polygon that starts at the figure `index`.
Owned single_geometry(const Session& gdal, const Features& features, std::size_t index);

/// A `wkb::lines` or `wkb::polygons` of the figures from `first` up to `end`.
Owned joined_geometry(const Session& gdal, unsigned type, const Features& features,
                      std::size_t first, std::size_t end);

/// A feature for each shape in well-known binary; an empty one has no figures.
Features features_from_wkb(const std::string& name, std::span<const std::string_view> shapes);

enum class Overlay : std::uint8_t { both, either, first_only };

/// The ground that is in the polygons of `first`, of `second` or both, as one valid feature.
Features overlaid(const std::string& file, Overlay how, const Features& first,
                  const Features& second);

/// Where the lines of `lines` meet the figure `index` of `others`, as one feature.
Features meetings(const std::string& file, const Features& lines, const Features& others,
                  std::size_t index);

}  // namespace lowroad::gdal

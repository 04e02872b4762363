#pragma once

#include <optional>
#include <string>

#include "base/caller.hpp"
#include "io/common/georeference.hpp"
#include "lowroad/route.hpp"
#include "platform/files/output.hpp"

namespace lowroad {

/// A route that was found, and what it was found on.
struct SolvedRoute {
  const Route& route;
  const GridView& grid;
  const Rules& rules;
  const std::optional<Georeference>& georeference;
  const Caller& caller;
};

void write_route_text(Output& output, const Route& route);
void write_route_json(Output& output, const SolvedRoute& solved);
void write_route_csv(Output& output, const SolvedRoute& solved);

/// In longitude and latitude if the coordinate system is known, which needs the GDAL plug-in;
/// otherwise in the raster's own coordinates, or as columns and rows.
void write_route_geojson(Output& output, const SolvedRoute& solved);

/// The rules as a JSON object, with null for what is unset or infinite.
std::string rules_as_json(const Rules& rules);

}  // namespace lowroad

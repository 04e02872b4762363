#pragma once

#include <optional>
#include <span>
#include <utility>

#include "analysis/check.hpp"
#include "io/common/georeference.hpp"
#include "lowroad/route.hpp"
#include "platform/files/output.hpp"

namespace lowroad {

class JsonWriter;

/// What is said of a route, in any format.
struct RouteStyle {
  /// Whether only its ends and bends are listed. It is still measured whole.
  bool waypoints_only = false;
  /// Set if it was allowed to end short of the goals.
  std::optional<bool> reached = std::nullopt;
};

/// A route that was found, and what it was found on.
struct SolvedRoute {
  const Route& route;
  std::span<const Waypoint> waypoints;
  const GridView& grid;
  const Rules& rules;
  const std::optional<Georeference>& georeference;
  RouteStyle style = {};
};

void write_route_text(Output& output, const Route& route, RouteStyle style = {});
void write_route_json(Output& output, const SolvedRoute& solved);
void write_route_csv(Output& output, const SolvedRoute& solved);

/// In longitude and latitude if the coordinate system is known, which may need GDAL;
/// otherwise in the raster's own coordinates, or as columns and rows.
void write_route_geojson(Output& output, const SolvedRoute& solved);

/// The members that follow the total in JSON: the route's measures, and the rules, with null for
/// what is unset or infinite.
void write_route_facts(JsonWriter& json, const SolvedRoute& solved);

}  // namespace lowroad

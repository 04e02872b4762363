#pragma once

// Answers as lines and polygons, in the map's coordinates. Messages name `file`.

#include "io/write/route_writers.hpp"
#include "job/question.hpp"

namespace lowroad::job {

Layer route_layer(const Question& question, const Route& route, RouteStyle style);
/// A link that has no route has no figure.
Layer link_layer(const Question& question, const Links& found);
Layer zone_layer(const Question& question, const Field& field, std::span<const double> bounds,
                 const std::string& file);
Layer catchment_layer(const Question& question, const Field& field, const std::string& file);

}  // namespace lowroad::job

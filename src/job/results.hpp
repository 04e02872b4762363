#pragma once

// From a question's answer to the formats that users ask for.

#include "job/grid_output.hpp"
#include "job/question.hpp"
#include "render/overview.hpp"

namespace lowroad::job {

/// The one of `formats` that the ending of `path` names, or else the first, with a note if the
/// ending names some other format.
std::string format_by_ending(const std::string& path, const std::vector<std::string>& formats,
                             const Caller& caller);

/// What a picture shows under its result.
Ground ground_of(const Question& question);

inline std::vector<std::string> route_formats() { return {"text", "json", "csv", "geojson"}; }
/// Throws, or gives a note, if a route cannot be written well in `format`. Call it before the work.
void weigh_route_format(const std::string& format, const Question& question);
void write_route(Output& output, const std::string& format, const Question& question,
                 const Route& route);

/// A field, or a corridor with the `goals` to mark.
void write_totals(GridOutput& output, const Question& question, const Field& field,
                  std::span<const Cell> goals = {});
/// The id of each cell's source.
void write_nearest(GridOutput& output, const Question& question, const Field& field);

}  // namespace lowroad::job

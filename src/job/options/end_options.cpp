#include "graph/words.hpp"
#include "job/feature_files.hpp"
#include "job/options/option.hpp"
#include "job/values.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {
namespace {

End parse_cell_or_edge(std::string_view text) {
  if (!text.empty() && is_letter(text[0])) return parse_edge(text);
  const auto parts = comma_parts(text);
  if (parts.size() != 2) throw Failure("not a pair");
  return Cell{parse_int(parts[0], first_index, GridView::max_side) - first_index,
              parse_int(parts[1], first_index, GridView::max_side) - first_index};
}

End parse_end(std::string_view text) try {
  return parse_cell_or_edge(text);
} catch (const std::exception&) {
  const std::string path(text);
  if (path == "-" || is_there(split_layer(path).first)) return Dataset{path};
  throw Failure("expected ROW,COL counted from " + index_text(0) +
                ", or top, bottom, left or right, or a file of places that exists");
}

Point parse_point(std::string_view text, const char* form) {
  const auto parts = comma_parts(text);
  if (parts.size() != 2) throw Failure(std::string("expected ") + form);
  return {parse_number(parts[0]), parse_number(parts[1])};
}

OnGlobe parse_on_globe(std::string_view text) {
  const Point point = parse_point(text, "LON,LAT");
  if (std::abs(point.x) <= 360 && std::abs(point.y) <= 90) return {point};
  throw Failure("expected a longitude, and then a latitude from -90 to 90");
}

// clang-format off
template <std::vector<End> Problem::*Side>
constexpr std::array<Option, 3> end_options(std::array<const char*, 3> names, const char* help,
                                            const char* default_text) {
  return {{{names[0], several(Type::places, "PLACE"), help, default_text,
            [](Job& job, const Value& value) {
              (job.problem.*Side).push_back(value.data != nullptr ? *value.data
                                                                  : parse_end(value.text));
            }},
           {names[1], several(Type::text, "X,Y"),
            "A point in a georeferenced raster's coordinates", "",
            [](Job& job, const Value& value) {
              (job.problem.*Side).emplace_back(parse_point(value.text, "X,Y"));
            }},
           {names[2], several(Type::text, "LON,LAT"), "A point in degrees", "",
            [](Job& job, const Value& value) {
              (job.problem.*Side).emplace_back(parse_on_globe(value.text));
            }}}};
}
// clang-format on

}  // namespace

OptionGroup start_options() {
  static constexpr auto options = end_options<&Problem::from>(
      {"from", "from-xy", "from-lonlat"},
      "The start: a file of places, ROW,COL, or top, bottom, left or right",
      "S, else the top left");
  return {"Ends", options};
}

OptionGroup goal_options() {
  static constexpr auto options = end_options<&Problem::to>(
      {"to", "to-xy", "to-lonlat"}, "The goal, in the same forms as the start",
      "E, else the bottom right");
  return {"Ends", options};
}

OptionGroup stop_options() {
  static constexpr auto options = end_options<&Problem::via>(
      {"via", "via-xy", "via-lonlat"}, "A stop on the way, in those forms and in order", "");
  return {"Ends", options};
}

OptionGroup placing_options() { return {"Ends", place_options().options.subspan(1)}; }

OptionGroup place_options() {
  // clang-format off
  static constexpr Option options[]{
      {"id", {Type::text, "FIELD"}, "The column that identifies a file's places",
       "id, else 1, 2, ...",
       [](Job& job, const Value& value) { job.problem.id = parse_path(value.text); }},
      {"snap", {Type::number, "DISTANCE"},
       "Move a place that is on walls or off the grid to an open cell this near", "",
       [](Job& job, const Value& value) { job.problem.snap = value.amount(); }},
      {"skip-unusable", no_value,
       "Leave out the places that are on walls or have no coordinates", "",
       [](Job& job, const Value& value) { job.problem.skips_unusable = value.truth(); }}};
  // clang-format on
  return {"Ends", options};
}

}  // namespace lowroad::job

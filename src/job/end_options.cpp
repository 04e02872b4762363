#include "graph/words.hpp"
#include "job/feature_files.hpp"
#include "job/values.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {
namespace {

End parse_cell_or_edge(std::string_view text) {
  if (!text.empty() && is_letter(text[0])) return parse_edge(text);
  const auto parts = comma_parts(text);
  if (parts.size() != 2) throw Failure("not a pair");
  return Cell{parse_int(parts[0], 0, GridView::max_side),
              parse_int(parts[1], 0, GridView::max_side)};
}

End parse_end(std::string_view text) try {
  return parse_cell_or_edge(text);
} catch (const std::exception&) {
  const std::string path(text);
  if (path == "-" || is_there(split_layer(path).first)) return PlacePath{path};
  throw Failure(
      "expected ROW,COL counted from 0, or top, bottom, left or right, or a file of places that "
      "exists");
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

template <std::vector<End> Request::*Side>
constexpr std::array<Option, 3> end_options(const char* cell, const char* xy, const char* lonlat,
                                            const char* help) {
  return {{{cell, "PLACE", help,
            [](Request& request, Value value) { (request.*Side).push_back(parse_end(value.text)); },
            true},
           {xy, "X,Y", "A point in a georeferenced raster's coordinates",
            [](Request& request, Value value) {
              (request.*Side).emplace_back(parse_point(value.text, "X,Y"));
            },
            true},
           {lonlat, "LON,LAT", "A point in degrees",
            [](Request& request, Value value) {
              (request.*Side).emplace_back(parse_on_globe(value.text));
            },
            true}}};
}

}  // namespace

std::span<const Option> start_options() {
  static constexpr auto options = end_options<&Request::from>(
      "from", "from-xy", "from-lonlat",
      "ROW,COL, or top, bottom, left or right, or a file of places; repeatable (default: S, else "
      "the top left)");
  return options;
}

std::span<const Option> goal_options() {
  static constexpr auto options = end_options<&Request::to>(
      "to", "to-xy", "to-lonlat", "The same for the goal (default: E, else the bottom right)");
  return options;
}

std::span<const Option> place_options() {
  static constexpr Option options[]{
      {"id", "FIELD", "The column that identifies a file's places (default: id, else 1, 2, ...)",
       [](Request& request, Value value) { request.id = parse_path(value.text); }},
      {"snap", "DISTANCE",
       "Move a place that is on walls or off the grid to an open cell this near",
       [](Request& request, Value value) { request.snap = parse_amount(value.text); }},
      {"skip-unusable", nullptr, "Leave out the places that are on walls or have no coordinates",
       [](Request& request, Value /*value*/) { request.skips_unusable = true; }}};
  return options;
}

}  // namespace lowroad::job

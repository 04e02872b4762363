#include "graph/numbers.hpp"
#include "graph/rules.hpp"
#include "graph/words.hpp"
#include "io/tables/readers.hpp"
#include "io/tables/workbook.hpp"
#include "job/request.hpp"
#include "job/values.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {
namespace {

// Numbers are a table's slopes and factors in turn, and then one more if it is in degrees.
void read_slope(Request& request, Value value) {
  request.has_slope_rule = true;
  request.slope_path.clear();
  for (const Slope slope : {Slope::none, Slope::tobler, Slope::naismith}) {
    request.rules.slope = slope;
    if (same_word(value.text, name_of(slope))) return;
  }
  request.rules.slope = Slope::table;
  for (std::size_t at = 0; at + 1 < value.numbers.size(); at += 2) {
    request.rules.slope_factors.push_back({value.numbers[at], value.numbers[at + 1]});
  }
  request.rules.slope_factors_by_angle = value.numbers.size() % 2 == 1;
  if (!value.numbers.empty()) return;
  if (value.text != "-" && !is_there(value.text) && !is_workbook(std::string(value.text))) {
    throw Failure(
        "expected none, tobler, naismith, or a file of slope,factor rows; there is no such file");
  }
  request.slope_path = value.text;
}

void read_max_slope(Request& request, Value value) {
  const auto parts = comma_parts(value.text);
  const auto up = to_slope(parts.front());
  const auto down = to_slope(parts.back());
  if (parts.size() > 2 || !up || !down || *up < 0 || *down < 0) {
    throw Failure(
        "expected a slope of 0 or more with its unit, such as 30% or 17deg, or two as UP,DOWN");
  }
  request.rules.max_slope = {*up, *down};
  request.has_slope_rule = true;
}

}  // namespace

std::span<const Option> terrain_options() {
  static constexpr Option options[]{
      {"elevation", "FILE", "Heights in metres; GRID may then be a number, which every cell holds",
       [](Request& request, Value value) { request.elevation_path = parse_path(value.text); }},
      {"z-factor", "F", "The metres in one unit of height (default: the file's, else 1)",
       [](Request& request, Value value) {
         request.rules.z_factor =
             value.numbers.empty() ? parse_number(value.text) : value.numbers[0];
         validate({.z_factor = request.rules.z_factor});
         request.has_z_factor = true;
       }},
      {"slope", "RULE",
       "What a slope costs: none, tobler, naismith, or a file of slope,factor rows", read_slope},
      {"max-slope", "SLOPE", "Forbid steeper steps: 30%, 17deg, or two as UP,DOWN", read_max_slope},
      {"unit", "UNIT", "km/h, mph or m/s: the values are speeds, and totals are minutes",
       [](Request& request, Value value) { request.rules.unit = parse_speed_unit(value.text); }},
      {"wrap", nullptr, "Join the east and west edges (default: on a raster of 360 degrees)",
       [](Request& request, Value value) {
         request.wrap = value.numbers.empty() || value.numbers[0] != 0;
       }},
      {"no-wrap", nullptr, "Keep them apart",
       [](Request& request, Value /*value*/) { request.wrap = false; }}};
  return options;
}

void Request::check_terrain() const {
  const auto option = [this](std::string_view name, std::string_view value = {}) {
    return caller().option(name, value);
  };
  if (has_elevation() && !has_slope_rule) {
    throw Failure(option("elevation") + " needs a rule for slopes: " + option("slope", "tobler") +
                  ", " + option("slope", "naismith") + ", " + option("slope", "FILE") + " or " +
                  option("max-slope", "30%"));
  }
  const bool is_limited = std::min(rules.max_slope.up, rules.max_slope.down) < infinity;
  if (!has_elevation() && (rules.slope != Slope::none || is_limited || has_z_factor)) {
    throw Failure(option(rules.slope != Slope::none ? "slope"
                         : is_limited               ? "max-slope"
                                                    : "z-factor") +
                  " needs heights; give them with " + option("elevation"));
  }
  if ((has_elevation() || rules.unit) && rules.model.value_or(Model::length) != Model::length) {
    throw Failure(option(rules.unit ? "unit" : "elevation") +
                  " needs the length model; leave out " + option("model"));
  }
  if (rules.unit && rules.slope == Slope::naismith) {
    throw Failure("naismith has its own speed; leave out " + option("unit") + ", or use " +
                  option("slope", "tobler"));
  }
}

}  // namespace lowroad::job

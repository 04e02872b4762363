#include "job/request.hpp"

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "graph/rules.hpp"
#include "graph/walls.hpp"
#include "graph/words.hpp"
#include "job/values.hpp"
#include "lowroad/error.hpp"

#include <algorithm>
#include <utility>

namespace lowroad::job {
namespace {

double amount_in(Value value) {
  return value.numbers.empty() ? parse_amount(value.text) : value.numbers[0];
}

void read_cell_size(Request& request, Value value) {
  const auto parts = comma_parts(value.text);
  if (parts.size() > 2) throw Failure("expected SIZE or HEIGHT,WIDTH");
  request.rules.cell_size = value.numbers.empty()
                                ? CellSize{parse_number(parts.front()), parse_number(parts.back())}
                                : CellSize{value.numbers.front(), value.numbers.back()};
  validate({.cell_size = request.rules.cell_size});
  request.has_cell_size = true;
}

char parse_separator(std::string_view text) {
  if (text == "\\t" || same_word(text, "tab")) return '\t';
  if (same_word(text, "space") || same_word(text, "spaces")) return ' ';
  if (same_word(text, "comma")) return ',';
  if (same_word(text, "semicolon")) return ';';
  if (text.size() == 1 && contains(" \t,;|:/_~!&*^=@$%", text[0])) return text[0];
  throw Failure("expected tab, space, comma, semicolon, or one mark such as |");
}

Shape parse_shape(std::string_view text) try {
  const auto parts = comma_parts(text);
  const auto side = [&](std::size_t part) {
    return static_cast<std::size_t>(parse_int(parts.at(part), 1, GridView::max_side));
  };
  if (parts.size() > 2) throw Failure("too many parts");
  return {side(0), side(1)};
} catch (const std::exception&) {
  throw Failure("expected ROWS,COLS, each from 1 up");
}

InputFormat parse_input_format(std::string_view text) {
  // The names of `format` work too.
  if (same_word(text, "csv")) return InputFormat::text;
  if (same_word(text, "tif")) return InputFormat::gdal;
  if (same_word(text, "yaml")) return InputFormat::ros;
  const std::vector<std::string> names{"text", "map", "asc", "grass", "xyz", "ros",
                                       "tmx",  "tmj", "npy", "png",   "pgm", "gdal"};
  return static_cast<InputFormat>(std::ranges::find(names, parse_choice(text, names)) -
                                  names.begin());
}

ValueRange parse_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {parse_number(text), parse_number(text)};
  const std::string_view low = text.substr(0, dots);
  const std::string_view high = text.substr(dots + 2);
  if ((low.empty() && high.empty()) || high.starts_with('.')) {
    throw Failure("expected a value, or a range such as 200..255 or ..-1");
  }
  const ValueRange range{low.empty() ? -infinity : parse_number(low),
                         high.empty() ? infinity : parse_number(high)};
  if (range.low > range.high) throw Failure("a range runs from low to high");
  return range;
}

void read_wall(Request& request, Value value) {
  if (!value.numbers.empty()) {
    request.reading.walls.push_back({value.numbers.front(), value.numbers.back()});
  } else if (is_one_character(value.text) && !is_digit(value.text[0])) {
    request.wall_characters += first_character(value.text).code;
  } else if (!same_word(value.text, "nan")) {  // NaN is always a wall.
    request.reading.walls.push_back(parse_range(value.text));
  }
}

Burn parse_burn(std::string_view text) {
  const std::size_t mark = text.rfind('=');
  std::string_view value = mark == std::string_view::npos ? "" : text.substr(mark + 1);
  Burn burn{std::string(text.substr(0, mark))};
  const std::size_t comma = value.find(',');
  burn.is_motor = comma != std::string_view::npos;
  const bool ends_well = !burn.is_motor || same_word(trimmed(value.substr(comma + 1)), "motor");
  value = trimmed(value.substr(0, comma));
  if (burn.path.empty() || value.empty() || !ends_well) {
    throw Failure(
        "expected FILE=VALUE or FILE=VALUE,motor, where VALUE is a number, wall or an attribute");
  }
  if (same_word(value, "wall"))
    burn.value = infinity;
  else if (parse_all(value, burn.value))
    burn.value = parse_amount(value);
  else
    burn.attribute = value;
  return burn;
}

}  // namespace

std::span<const Option> rule_options() {
  static constexpr Option options[]{
      {"moves", "MOVES", "4, 8, 16, or compass directions such as E,S (default: 4)",
       [](Request& request, Value value) {
         request.rules.moves = Moves::parse(value.text);
         request.has_moves = true;
       }},
      {"model", "NAME",
       "cells, entered or length (default: length with diagonal moves, heights or speeds, else "
       "cells)",
       [](Request& request, Value value) { request.rules.model = parse_model(value.text); }},
      {"diagonals", "NAME",
       "always, one-open or both-open, of the cells beside the step (default: one-open)",
       [](Request& request, Value value) {
         request.rules.diagonals = parse_diagonals(value.text);
         request.has_diagonals = true;
       }},
      {"cell-size", "SIZE", "SIZE or HEIGHT,WIDTH, for length (default: the file's, else 1)",
       read_cell_size},
      {"max-cost", "COST", "Cells dearer to reach than this are unreachable",
       [](Request& request, Value value) { request.rules.max_cost = amount_in(value); }},
      {"turn-cost", "COST", "The price of each 90 degrees of turning (default: 0)",
       [](Request& request, Value value) {
         request.rules.turn_cost = amount_in(value);
         validate({.turn_cost = request.rules.turn_cost});
       }},
      {"facing", "HEADING", "The heading at the start, such as E or NW (default: any)",
       [](Request& request, Value value) { request.rules.facing = parse_heading(value.text); }},
      {"radius", "R", "Cells this near a wall are walls too, in the units of the cell size",
       [](Request& request, Value value) {
         request.rules.radius = amount_in(value);
         validate({.radius = request.rules.radius});
       }}};
  return options;
}

std::span<const Option> reading_options() {
  static constexpr Option options[]{
      {"wall", "VALUE",
       "A value, a range (200..255, ..-1) or a map's character that blocks; repeatable", read_wall,
       true},
      {"costs", "FILE", "A table of each value's or character's cost",
       [](Request& request, Value value) { request.table_path = parse_path(value.text); }},
      {"unknown", "COST", "The cost of a ROS map's unknown cells (default: they are walls)",
       [](Request& request, Value value) {
         request.reading.unknown = same_word(value.text, "wall") ? infinity : amount_in(value);
       }},
      {"burn", "FILE=VALUE",
       "Paint a vector file with a number, wall or an attribute, which ,motor may follow; "
       "repeatable",
       [](Request& request, Value value) { request.burns.push_back(parse_burn(value.text)); },
       true},
      {"separator", "MARK", "Between cells of text: tab, space, comma, semicolon or a mark",
       [](Request& request, Value value) {
         request.reading.separator = parse_separator(value.text);
       }},
      {"digits", "N", "The width of a cell in text with no separator",
       [](Request& request, Value value) {
         request.reading.digits = parse_int(value.text, 1, 15);
       }},
      {"skip-rows", "N", "Pass over the first N lines of text that are not blank",
       [](Request& request, Value value) {
         request.reading.skip_rows = parse_whole(value.text, 0, GridView::max_side);
       }},
      {"band", "N", "The band of a raster to read (default: 1)",
       [](Request& request, Value value) {
         request.reading.band = parse_int(value.text, 1, 65'535);
       }},
      {"layer", "NAME", "The variable, table, page or tile layer to read, of several",
       [](Request& request, Value value) { request.reading.layer = parse_path(value.text); }},
      {"shape", "ROWS,COLS", "Fill a grid of this shape from a flat list, row by row",
       [](Request& request, Value value) { request.reading.shape = parse_shape(value.text); }},
      {"input-format", "NAME",
       "text, map, asc, grass, xyz, ros, tmx, tmj, npy, png, pgm or gdal (default: by the file)",
       [](Request& request, Value value) {
         request.reading.format = parse_input_format(value.text);
       }},
      {"crs", "CRS", "The coordinate system of a raster that has none, such as EPSG:4326",
       [](Request& request, Value value) { request.crs = parse_path(value.text); }},
      {"strict", nullptr,
       "Refuse any input that would get a note on how it was read, or a place that is left out",
       [](Request& request, Value /*value*/) { request.reading.caller.is_strict = true; }}};
  return options;
}

const Option& option_named(std::string name) {
  std::replace(name.begin(), name.end(), '_', '-');
  for (const auto options : {rule_options(), terrain_options(), reading_options(), start_options(),
                             goal_options(), place_options()}) {
    for (const Option& option : options) {
      if (option.name == name) return option;
    }
  }
  throw Failure("there is no option " + in_quotes(name));
}

std::vector<std::string> Request::inputs() const {
  std::vector<std::string> paths{table_path, elevation_path, slope_path};
  for (const Burn& burn : burns) paths.push_back(burn.path);
  for (const auto* const ends : {&from, &to}) {
    for (const End& end : *ends) {
      if (const auto* const file = std::get_if<PlacePath>(&end)) paths.push_back(file->path);
    }
  }
  return paths;
}

void Request::use_scenario_rules() {
  if (!std::exchange(has_moves, true)) rules.moves = Moves::eight();
  if (!has_diagonals) rules.diagonals = Diagonals::both_open;
  if (!rules.model) rules.model = Model::length;
}

// Each option's text was checked as it was read, so only their combination can be wrong.
void Request::check_rules() const {
  check_terrain();
  const Rules moving{.moves = rules.moves, .model = rules.model, .turn_cost = rules.turn_cost};
  try {
    validate(moving);
  } catch (const Error& error) {
    throw Failure(error.what() + ("; use " + caller().option("moves", "8")) + ", or leave out " +
                  caller().option(model_of(moving) != Model::length ? "model" : "turn-cost"));
  }
}

}  // namespace lowroad::job

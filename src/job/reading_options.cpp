#include "base/utf8.hpp"
#include "graph/numbers.hpp"
#include "job/request.hpp"
#include "job/values.hpp"

#include <algorithm>

namespace lowroad::job {
namespace {

char parse_separator(std::string_view text) {
  if (text == "\\t" || same_word(text, "tab")) return '\t';
  if (same_word(text, "space") || same_word(text, "spaces")) return ' ';
  if (same_word(text, "comma")) return ',';
  if (same_word(text, "semicolon")) return ';';
  if (text.size() == 1 && contains(" \t,;|:/_~!&*^=@$%", text[0])) return text[0];
  throw Failure("expected tab, space, comma, semicolon, or one mark such as |");
}

char parse_decimal(std::string_view text) {
  if (text == "." || text == ",") return text[0];
  return parse_choice(text, {"point", "comma"}) == "point" ? '.' : ',';
}

FeatureFile::Frame parse_coordinates(std::string_view text) {
  const std::string kind = parse_choice(text, {"lonlat", "xy", "rowcol"});
  using Frame = FeatureFile::Frame;
  return kind == "lonlat" ? Frame::own : kind == "xy" ? Frame::map : Frame::cells;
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
  } else if (same_word(value.text, "none")) {
    // It blocks nothing more, but says that the values were meant as costs.
    request.reading.walls.push_back({infinity, infinity});
  } else if (!same_word(value.text, "nan")) {  // NaN is always a wall.
    request.reading.walls.push_back(parse_range(value.text));
  }
}

}  // namespace

std::span<const Option> reading_options() {
  static constexpr Option options[]{
      {"wall", "VALUE",
       "A value, a range (200..255, ..-1) or a map's character that blocks, or none; repeatable",
       read_wall, true},
      {"costs", "FILE", "A table of each value's or character's cost",
       [](Request& request, Value value) { request.table_path = parse_path(value.text); }},
      {"class-column", "NAME", "Its column of classes, by heading or from 1 (default: by heading)",
       [](Request& request, Value value) {
         request.reading.class_column = parse_path(value.text);
       }},
      {"cost-column", "NAME", "Its column of costs or speeds, likewise",
       [](Request& request, Value value) { request.reading.cost_column = parse_path(value.text); }},
      {"unknown", "COST", "The cost of a ROS map's unknown cells (default: they are walls)",
       [](Request& request, Value value) {
         request.reading.unknown = same_word(value.text, "wall") ? infinity : value.amount();
       }},
      {"burn", "FILE=VALUE",
       "Paint a vector file with a number, wall or an attribute, which a value for its nulls and "
       ",motor may follow; repeatable",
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
      {"skip-cols", "N", "Pass over the first N columns of text, such as an index",
       [](Request& request, Value value) {
         request.reading.skip_cols = parse_whole(value.text, 0, GridView::max_side);
       }},
      {"decimal", "MARK",
       "point or comma: the decimal mark, where a number like 1.500 leaves it open",
       [](Request& request, Value value) {
         request.reading.decimal_mark = parse_decimal(value.text);
       }},
      {"band", "N", "The band of a raster to read, of several",
       [](Request& request, Value value) {
         request.reading.band = parse_int(value.text, 1, 65'535);
       }},
      {"layer", "NAME", "The variable, table, page, tile layer or column to read, of several",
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
      {"coordinates", "KIND", "lonlat, xy or rowcol, for a table of places that has several kinds",
       [](Request& request, Value value) {
         request.reading.coordinates = parse_coordinates(value.text);
       }},
      {"strict", nullptr,
       "Refuse any input that would get a note on how it was read, or a place that is left out",
       [](Request& request, Value /*value*/) { request.reading.caller.is_strict = true; }}};
  return options;
}

}  // namespace lowroad::job

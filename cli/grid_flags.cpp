#include "grid_flags.hpp"

#include <algorithm>

#include "command.hpp"
#include "common_flags.hpp"
#include "core/walls.hpp"
#include "io/each_value.hpp"
#include "io/failure.hpp"
#include "io/read_grid.hpp"
#include "io/strings.hpp"
#include "io/utf8.hpp"
#include "values.hpp"

namespace lowroad::cli {
namespace {

char parse_separator(const std::string& text) {
  if (text == "\\t" || same_word(text, "tab")) return '\t';
  if (same_word(text, "space") || same_word(text, "spaces")) return ' ';
  if (same_word(text, "comma")) return ',';
  if (same_word(text, "semicolon")) return ';';
  if (text.size() == 1 && contains(" \t,;|:/_~!&*^=@$%", text[0])) return text[0];
  throw Failure("expected tab, space, comma, semicolon, or one mark such as |");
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

bool has_black(const GridView& image) {
  bool found = false;
  each_value(image, [&](Cell, auto value) { found |= value == 0; });
  return found;
}

}  // namespace

void GridFlags::declare(Flags& flags) {
  flags.group("Reading the grid");
  flags.repeated("--wall", "VALUE",
                 "A value, a range (200..255, ..-1) or a map's character that blocks; repeatable",
                 [this](const std::string& text) { add_wall(text); });
  flags.path("--costs", "FILE", "A table of each value's or character's cost", table_path_);
  flags.value("--separator", "MARK",
              "Between cells of text: tab, space, comma, semicolon or a mark",
              [this](const std::string& text) { options_.separator = parse_separator(text); });
  flags.value("--digits", "N", "The width of a cell in text with no separator",
              [this](const std::string& text) {
                options_.digits = static_cast<int>(parse_whole(text, 1, 15));
              });
  flags.value("--skip-rows", "N", "Pass over the first N lines of text that are not blank",
              [this](const std::string& text) {
                options_.skip_rows = parse_whole(text, 0, GridView::max_side);
              });
  flags.value("--band", "N", "The band of a raster to read (default: 1)",
              [this](const std::string& text) {
                options_.band = static_cast<int>(parse_whole(text, 1, 65'535));
              });
}

void GridFlags::add_wall(const std::string& text) {
  if (is_one_character(text) && !is_digit(text[0])) {
    wall_characters_ += first_character(text).code;
  } else if (!same_word(text, "nan")) {  // NaN is always a wall.
    options_.walls.push_back(parse_range(text));
  }
}

LoadedGrid GridFlags::load(const std::string& path) const {
  require_one_standard_input(inputs(path));
  Stopwatch watch;
  ReadOptions options = options_;
  if (!table_path_.empty()) {
    Input table(table_path_);
    options.table = read_cost_table(table);
  }
  for (const char32_t wall : wall_characters_) options.table.characters[wall] = infinity;
  Input input(path);
  GridFile file = read_grid(input, options);
  if (file.is_image && options.walls.empty() && table_path_.empty() &&
      has_black(file.stored.view)) {
    file.notes.emplace_back(
        "black costs 0, so it is free to cross; to make it a wall, give --wall 0");
  }
  report_notes(input.name(), file);
  const double read_seconds = watch.lap() - file.conversion_seconds;

  Costs costs = costs_of(file, input.name(), options);
  const CostType stored_type = file.stored.view.type();
  file.stored = {costs.view, costs.owner};
  const double conversion_seconds = watch.lap() + file.conversion_seconds;
  return {input.name(),     std::move(file), stored_type,
          std::move(costs), read_seconds,    conversion_seconds};
}

void report_notes(const std::string& name, const GridFile& file) {
  for (const std::string& note : file.notes)
    report(std::string("note: ").append(name).append(": ").append(note));
}

void require_one_standard_input(const std::vector<std::string>& paths) {
  if (std::count(paths.begin(), paths.end(), "-") > 1) {
    throw Failure("only one input can be standard input (-)");
  }
}

}  // namespace lowroad::cli

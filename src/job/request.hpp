#pragma once

// What a user asks for, and the options that say it. The program makes a flag of each.

#include <span>
#include <variant>

#include "io/common/features.hpp"
#include "io/common/grid_file.hpp"
#include "io/tables/workbook.hpp"
#include "platform/files/input.hpp"

namespace lowroad::job {

/// A file of places, or `FILE:LAYER`.
struct PlacePath {
  std::string path;
};
/// A longitude and a latitude.
struct OnGlobe {
  Point point;
};
using End = std::variant<Cell, Edge, Point, OnGlobe, PlacePath, std::span<const Cell>>;

/// A vector file to paint onto the grid.
struct Burn {
  std::string path;
  /// Infinite for a wall. With an attribute it stands in for a null, and NaN leaves that unpainted.
  std::optional<double> value = std::nullopt;
  std::string attribute = {};
  bool is_motor = false;
};

Burn parse_burn(std::string_view text);

/// What a caller has in memory in place of a file: a grid, features, or a table's text.
using Held = std::variant<GridFile, FeatureFile, std::string>;

struct Request {
  explicit Request(const Caller& asker) { reading.caller = asker; }
  ReadOptions reading;
  std::u32string wall_characters;
  std::string table_path;
  Rules rules;
  bool has_moves = false, has_diagonals = false, has_cell_size = false;
  bool has_slope_rule = false, has_z_factor = false;
  /// The system of a grid that has none, and for an array, where it lies.
  std::string crs;
  std::optional<Georeference> place;
  /// If unset, a grid wraps when it is measured round the whole globe.
  std::optional<bool> wrap;
  /// An array's heights are in `rules` instead.
  std::string elevation_path;
  std::string slope_path;
  std::vector<End> from, to;
  /// Empty, or one for each cell of `from`.
  std::span<const double> start_totals;
  /// The attribute that identifies places; empty if none was named.
  std::string id;
  std::optional<double> snap;
  /// Whether places on walls, or with no coordinates, are left out and not refused.
  bool skips_unusable = false;
  /// Whether the result shows such a start for what it is, and whether such a goal is approached.
  bool lists_every_start = false, approaches_goals = false;
  std::vector<Burn> burns;
  /// Whether a picture will be drawn, and whether that is to have no legend.
  bool draws = false, is_bare = false;
  bool is_compressed = false, is_float32 = false;
  /// Whether a front end turned its user's array, to put north at the top.
  bool is_grid_turned = false;
  /// By the names that stand for their paths.
  std::map<std::string, Held> held;

  [[nodiscard]] const Caller& caller() const { return reading.caller; }
  [[nodiscard]] bool says_how_to_read() const {
    return reading.separator || reading.digits != 0 || reading.skip_rows > 0U || reading.shape ||
           reading.skip_cols > 0 || reading.decimal_mark || reading.format ||
           !reading.layer.empty() || reading.band != 0 || reading.unknown ||
           !reading.walls.empty() || !wall_characters.empty() || !table_path.empty();
  }
  [[nodiscard]] bool has_elevation() const { return rules.elevation || !elevation_path.empty(); }
  /// Whether it matters which ground is crossed by motor.
  [[nodiscard]] bool has_slope_factors() const {
    return rules.slope == Slope::tobler || rules.slope == Slope::table;
  }
  /// The files that the options name; some may be empty.
  [[nodiscard]] std::vector<std::string> inputs() const;
  /// Null unless `path` stands for one.
  template <typename Kind>
  [[nodiscard]] const Kind* held_as(const std::string& path) const {
    const auto found = held.find(path);
    return found == held.end() ? nullptr : std::get_if<Kind>(&found->second);
  }
  [[nodiscard]] Input open(const std::string& path) const {
    const auto* const text = held_as<std::string>(path);
    return text != nullptr ? Input(path, *text) : open_table(path);
  }
  /// Takes Moving AI's rules for those that were not given.
  void use_scenario_rules();
  /// Throws if the rules alone are wrong, which is known before a grid is read.
  void check_rules() const;
  /// The part of that which concerns `terrain_options`.
  void check_terrain() const;
};

/// An option's value: text, or numbers from a caller that has them.
struct Value {
  std::string_view text;
  std::span<const double> numbers = {};

  /// A number from 0 up.
  [[nodiscard]] double amount() const;
};

struct Option {
  const char* name;
  const char* placeholder;  ///< Null if it takes no value.
  const char* help;
  /// What it throws says what was expected.
  void (*read)(Request& request, Value value);
  bool repeats = false;
};

std::span<const Option> rule_options();
std::span<const Option> terrain_options();
std::span<const Option> reading_options();
std::span<const Option> start_options();
std::span<const Option> goal_options();
std::span<const Option> place_options();

/// The one of all those that has this name, where "_" is taken for "-".
const Option& option_named(std::string name);

}  // namespace lowroad::job

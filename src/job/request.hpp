#pragma once

// What a user asks for, and the options that say it. The program makes a flag of each.

#include <span>
#include <variant>

#include "io/common/grid_file.hpp"

namespace lowroad::job {

using End = std::variant<Cell, Edge, Point, std::span<const Cell>>;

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
  /// A grid of ids, in place of `from`.
  std::string sources_path;

  [[nodiscard]] const Caller& caller() const { return reading.caller; }
  [[nodiscard]] bool says_how_to_read() const {
    return reading.separator || reading.digits != 0 || reading.skip_rows > 0U || reading.shape ||
           reading.format || !reading.layer.empty() || reading.band != 0 ||
           !reading.walls.empty() || !wall_characters.empty() || !table_path.empty();
  }
  [[nodiscard]] bool has_elevation() const { return rules.elevation || !elevation_path.empty(); }
  /// The files that the options name; some may be empty.
  [[nodiscard]] std::vector<std::string> inputs() const {
    return {table_path, elevation_path, slope_path};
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

/// The option of the rules, the terrain or reading that has this name, where "_" is taken for "-".
const Option& option_named(std::string name);

}  // namespace lowroad::job

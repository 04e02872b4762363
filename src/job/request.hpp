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
  /// Takes Moving AI's rules for those that were not given.
  void use_scenario_rules();
  /// Throws if the rules alone are wrong, which is known before a grid is read.
  void check_rules() const;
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
std::span<const Option> reading_options();
std::span<const Option> start_options();
std::span<const Option> goal_options();

/// The option of the rules or of reading that has this name, where "_" is taken for "-".
const Option& option_named(std::string name);

}  // namespace lowroad::job

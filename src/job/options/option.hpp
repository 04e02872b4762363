#pragma once

// The schema of options. Each is declared once, as a row of a table, and the front ends make their
// flags, keywords and dialogs from the rows.

#include <cstdint>
#include <span>
#include <string_view>

#include "job/options/job.hpp"

namespace lowroad::job {

/// An option's value. Any can be text, as it is typed on a command line.
struct Value {
  std::string_view text;
  /// In place of the text, from a front end that has numbers. A truth is 0 or 1.
  std::span<const double> numbers = {};
  /// In place of a file's name.
  const Dataset* data = nullptr;
  /// The option's own, which it fills in.
  std::string_view choices = {};

  // Each of these throws a `Failure` that says what was expected.
  [[nodiscard]] bool truth() const { return numbers.empty() || numbers[0] != 0; }
  [[nodiscard]] double number() const;
  /// A number from 0 up.
  [[nodiscard]] double amount() const;
  [[nodiscard]] std::vector<double> list() const;
  /// Its place among the `choices`.
  [[nodiscard]] std::size_t choice() const;
  [[nodiscard]] Dataset dataset() const;
  [[nodiscard]] Destination destination() const;
};

enum class Type : std::uint8_t {
  flag,
  whole,
  number,
  /// Numbers with commas between them.
  numbers,
  choice,
  text,
  raster,
  table,
  places,
  /// Shapes, and what to paint them with.
  paint,
  /// A table, or lines and their cost.
  portals,
  output,
  folder
};

std::string_view name_of(Type type);

/// What an output holds, so that a GIS can choose a kind of layer and a style for it.
enum class Content : std::uint8_t { none, amounts, counts, classes, lines, areas, picture };

std::string_view name_of(Content content);

/// What an option takes.
struct Form {
  Type type;
  /// Stands for the value in a help text.
  const char* placeholder = "FILE";
  /// With spaces between them.
  std::string_view choices = {};
  /// Whether each value adds to those before it.
  bool repeats = false;
  Content content = Content::none;
  /// The name of an output's layer, if it can be a vector file.
  std::string_view layer = {};
};

inline constexpr Form no_value{Type::flag, ""};
constexpr Form one_of(std::string_view choices) { return {Type::choice, "NAME", choices}; }
constexpr Form several(Type type, const char* placeholder) { return {type, placeholder, {}, true}; }
constexpr Form file_of(Content content, std::string_view layer = {}) {
  return {Type::output, content == Content::picture ? "FILE.png" : "FILE", {}, false, content,
          layer};
}

struct Option {
  const char* name;
  Form form;
  const char* help;
  /// In words; empty if leaving the option out simply does without it.
  const char* default_text;
  void (*reader)(Job& job, const Value& value);

  /// What it throws says what was expected.
  void read(Job& job, Value value) const;
  /// The help, with the choices and the default.
  [[nodiscard]] std::string description() const;
};

struct OptionGroup {
  const char* title;
  std::span<const Option> options;
};

// The options that state a problem.
OptionGroup start_options();
OptionGroup goal_options();
OptionGroup stop_options();
OptionGroup place_options();
/// Those of them that bear on the ends of portals too.
OptionGroup placing_options();
OptionGroup rule_options();
OptionGroup terrain_options();
OptionGroup reading_options();
/// For a bare array, what a file would say itself. No command has these.
OptionGroup array_options();
/// All of those.
std::span<const OptionGroup> problem_options();

/// The one that has this name, where "_" is taken for "-". Throws if there is none.
const Option& option_named(std::string name,
                           std::span<const OptionGroup> groups = problem_options());

}  // namespace lowroad::job

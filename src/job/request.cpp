#include "job/request.hpp"

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "graph/numbers.hpp"
#include "graph/rules.hpp"
#include "graph/words.hpp"
#include "job/values.hpp"
#include "lowroad/error.hpp"

#include <algorithm>
#include <utility>

namespace lowroad::job {
namespace {

void read_cell_size(Request& request, Value value) {
  const auto parts = comma_parts(value.text);
  if (parts.size() > 2) throw Failure("expected SIZE or HEIGHT,WIDTH");
  request.rules.cell_size = value.numbers.empty()
                                ? CellSize{parse_number(parts.front()), parse_number(parts.back())}
                                : CellSize{value.numbers.front(), value.numbers.back()};
  validate({.cell_size = request.rules.cell_size});
  request.has_cell_size = true;
}

}  // namespace

double Value::amount() const { return numbers.empty() ? parse_amount(text) : numbers[0]; }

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
       [](Request& request, Value value) { request.rules.max_cost = value.amount(); }},
      {"turn-cost", "COST", "The price of each 90 degrees of turning (default: 0)",
       [](Request& request, Value value) {
         request.rules.turn_cost = value.amount();
         validate({.turn_cost = request.rules.turn_cost});
       }},
      {"facing", "HEADING", "The heading at the start, such as E or NW (default: any)",
       [](Request& request, Value value) { request.rules.facing = parse_heading(value.text); }},
      {"radius", "R", "Cells this near a wall are walls too, in the units of the cell size",
       [](Request& request, Value value) {
         request.rules.radius = value.amount();
         validate({.radius = request.rules.radius});
       }}};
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

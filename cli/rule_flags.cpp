#include "rule_flags.hpp"

#include "command.hpp"
#include "core/rules.hpp"
#include "core/words.hpp"
#include "io/failure.hpp"
#include "lowroad/error.hpp"
#include "values.hpp"

namespace lowroad::cli {
namespace {

CellSize parse_cell_size(const std::string& text) {
  const auto parts = comma_parts(text);
  if (parts.size() > 2) throw Failure("expected SIZE or HEIGHT,WIDTH");
  Rules trial;
  trial.cell_size = {parse_number(parts.front()), parse_number(parts.back())};
  validate(trial);
  return trial.cell_size;
}

double parse_turn_cost(const std::string& text) {
  Rules trial;
  trial.turn_cost = parse_amount(text);
  validate(trial);
  return trial.turn_cost;
}

CellSize measured_cell_size(const std::string& name, const Georeference& place) {
  if (place.in_degrees) {
    throw Failure(name,
                  "its cells are measured in degrees, which are not lengths; reproject it (as "
                  "with gdalwarp -t_srs), or give --cell-size HEIGHT,WIDTH");
  }
  if (!place.has_right_angles()) {
    throw Failure(
        name, "its cells are not rectangles; resample it (as with gdalwarp), or give --cell-size");
  }
  return place.cell_size();
}

}  // namespace

void RuleFlags::declare(Flags& flags) {
  flags.group("Rules");
  flags.value("--moves", "MOVES", "4, 8, 16, or compass directions such as E,S (default: 4)",
              [this](const std::string& text) {
                rules_.moves = Moves::parse(text);
                has_moves_ = true;
              });
  flags.value("--model", "NAME",
              "cells, entered or length (default: length if a move is diagonal, else cells)",
              [this](const std::string& text) { rules_.model = parse_model(text); });
  flags.value("--diagonals", "NAME",
              "always, one-open or both-open, of the cells beside the step (default: one-open)",
              [this](const std::string& text) {
                rules_.diagonals = parse_diagonals(text);
                has_diagonals_ = true;
              });
  flags.value("--cell-size", "SIZE",
              "SIZE or HEIGHT,WIDTH, for length (default: the file's, else 1)",
              [this](const std::string& text) {
                rules_.cell_size = parse_cell_size(text);
                has_cell_size_ = true;
              });
  flags.value("--max-cost", "COST", "Cells dearer to reach than this are unreachable",
              [this](const std::string& text) { rules_.max_cost = parse_amount(text); });
  flags.value("--turn-cost", "COST", "The price of each 90 degrees of turning (default: 0)",
              [this](const std::string& text) { rules_.turn_cost = parse_turn_cost(text); });
  flags.value("--facing", "HEADING", "The heading at the start, such as E or NW (default: any)",
              [this](const std::string& text) { rules_.facing = parse_heading(text); });
}

void RuleFlags::use_scenario_rules() {
  if (!has_moves_) rules_.moves = Moves::eight();
  if (!has_diagonals_) rules_.diagonals = Diagonals::both_open;
  if (!rules_.model) rules_.model = Model::length;
  has_moves_ = true;
}

// Each flag was checked as it was read, so only their combination can be wrong.
void RuleFlags::check() const {
  try {
    validate(rules_);
  } catch (const Error& error) {
    throw Failure(error.what() + std::string("; use --moves 8, or leave out ") +
                  (model_of(rules_) != Model::length ? "--model" : "--turn-cost"));
  }
}

Rules RuleFlags::rules_for(const LoadedGrid& grid) const {
  Rules rules = rules_;
  rules.walls = grid.costs.walls;
  const auto& place = grid.file.georeference;
  if (place && !has_cell_size_ && model_of(rules) == Model::length) {
    rules.cell_size = measured_cell_size(grid.name, *place);
  }
  if (place && !has_moves_) {
    report("note: using 4 moves; on a map, --moves 8 adds diagonals and measures lengths");
  }
  return rules;
}

}  // namespace lowroad::cli

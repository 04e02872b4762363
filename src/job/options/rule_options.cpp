#include "graph/rules.hpp"
#include "graph/words.hpp"
#include "job/options/option.hpp"

namespace lowroad::job {
namespace {

void read_cell_size(Job& job, const Value& value) {
  const std::vector<double> sides = value.list();
  if (sides.empty() || sides.size() > 2) throw Failure("expected SIZE or HEIGHT,WIDTH");
  job.problem.rules.cell_size = {sides.front(), sides.back()};
  validate({.cell_size = job.problem.rules.cell_size});
  job.problem.has_cell_size = true;
}

}  // namespace

OptionGroup rule_options() {
  // clang-format off
  static constexpr Option options[]{
      {"moves", {Type::text, "MOVES"}, "4, 8, 16, any, or compass directions such as E,S",
       "8 on a grid with a cell size and no model, else 4",
       [](Job& job, const Value& value) {
         job.problem.rules.moves = Moves::parse(value.text);
         job.problem.has_moves = true;
       }},
      {"model", one_of("cells entered length"), "What a route pays for",
       "length with a cell size or diagonal moves, else cells",
       [](Job& job, const Value& value) { job.problem.rules.model = parse_model(value.text); }},
      {"diagonals", one_of("always one-open both-open"),
       "When a diagonal step is allowed, by the two cells beside it", "one-open",
       [](Job& job, const Value& value) {
         job.problem.rules.diagonals = parse_diagonals(value.text);
         job.problem.has_diagonals = true;
       }},
      {"cell-size", {Type::numbers, "SIZE"}, "SIZE or HEIGHT,WIDTH, in map units", "the file's",
       read_cell_size},
      {"max-cost", {Type::number, "COST"},
       "Cells that cost more than this to reach are unreachable", "",
       [](Job& job, const Value& value) { job.problem.rules.max_cost = value.amount(); }},
      {"turn-cost", {Type::number, "COST"}, "The price of each 90 degrees of turning", "0",
       [](Job& job, const Value& value) {
         job.problem.rules.turn_cost = value.amount();
         validate({.turn_cost = job.problem.rules.turn_cost});
       }},
      {"facing", one_of("N NE E SE S SW W NW"), "The heading at the start", "any",
       [](Job& job, const Value& value) { job.problem.rules.facing = parse_heading(value.text); }},
      {"radius", {Type::number, "R"},
       "Cells this near a wall are walls too, in the units of the cell size", "",
       [](Job& job, const Value& value) {
         job.problem.rules.radius = value.amount();
         validate({.radius = job.problem.rules.radius});
       }}};
  // clang-format on
  return {"Rules", options};
}

}  // namespace lowroad::job

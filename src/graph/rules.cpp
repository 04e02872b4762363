#include "graph/rules.hpp"

#include <cmath>

#include "base/strings.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

void require(bool holds, const char* message) {
  if (!holds) refuse(message);
}

// Lengths are squared and halved, which must neither overflow nor vanish.
bool is_usable_length(double side) { return side >= 1e-150 && side <= 1e150; }

}  // namespace

Moves Moves::compass(std::initializer_list<Heading> headings) {
  unsigned bits = 0;
  for (const Heading heading : headings) bits |= 1U << static_cast<unsigned>(heading);
  require(bits != 0, "the moves must include at least one direction");
  return Moves(bits);
}

Moves Moves::parse(std::string_view text) {
  for (const Moves moves : {four(), eight(), sixteen()}) {
    if (trimmed(text, " ") == moves.name()) return moves;
  }
  unsigned bits = 0;
  try {
    for (std::size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
      comma = text.find(',');
      bits |= compass({parse_heading(trimmed(text.substr(0, comma), " "))}).bits_;
    }
  } catch (const Error&) {
    refuse("the moves must be 4, 8, 16, or compass directions such as E,S or SW,S,SE");
  }
  return Moves(bits);
}

std::string Moves::name() const {
  if (*this == four()) return "4";
  if (*this == eight()) return "8";
  if (*this == sixteen()) return "16";
  std::string text;
  for (unsigned index = 0; index < 8; ++index) {
    const auto heading = static_cast<Heading>(index);
    if (has(heading)) text.append(text.empty() ? "" : ",").append(name_of(heading));
  }
  return text;
}

Model model_of(const Rules& rules) {
  const Moves moves = rules.moves;
  const bool diagonal = moves.has(Heading::ne) || moves.has(Heading::se) ||
                        moves.has(Heading::sw) || moves.has(Heading::nw);
  return rules.model.value_or(diagonal ? Model::length : Model::cells);
}

void validate(const Rules& rules) {
  require(is_usable_length(rules.cell_size.height) && is_usable_length(rules.cell_size.width),
          "the cell size must be above 0 (from 1e-150 to 1e150)");
  require(rules.max_cost >= 0, "the max cost must be 0 or more");
  require(rules.turn_cost >= 0 && std::isfinite(rules.turn_cost),
          "the turn cost must be finite and 0 or more");
  for (const ValueRange& wall : rules.walls) {
    require(wall.low <= wall.high, "a range of walls must run from a number to one no lower");
  }
  if (rules.moves == Moves::sixteen()) {
    require(model_of(rules) == Model::length, "16 moves need the length model");
    require(rules.turn_cost == 0, "16 moves cannot have a turn cost");
  }
}

}  // namespace lowroad

#include "graph/words.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/strings.hpp"

namespace lowroad {
namespace {

template <std::size_t Count>
using Names = std::array<std::string_view, Count>;

constexpr Names<10> type_names{"uint8", "int8",   "uint16", "int16",   "uint32",
                               "int32", "uint64", "int64",  "float32", "float64"};
constexpr Names<8> heading_names{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
constexpr Names<3> model_names{"cells", "entered", "length"};
constexpr Names<3> diagonals_names{"always", "one-open", "both-open"};
constexpr Names<4> slope_names{"none", "tobler", "naismith", "table"};
constexpr Names<4> unit_names{"km/h", "mph", "m/s", "knots"};
constexpr Names<6> hex_names{"none", "odd-r", "even-r", "odd-q", "even-q", "axial"};
constexpr Names<4> edge_names{"top", "bottom", "left", "right"};

char folded(char letter) { return letter == '_' ? '-' : lower(letter); }

template <typename Choice, std::size_t Count>
Choice parse_choice(std::string_view text, const Names<Count>& names, std::string_view what) {
  const auto is_named = [&](std::string_view name) {
    return std::ranges::equal(text, name, {}, folded, folded);
  };
  const auto found = std::ranges::find_if(names, is_named);
  if (found == names.end()) refuse(std::string(what) + " must be " + listed(names, " or "));
  return static_cast<Choice>(found - names.begin());
}

}  // namespace

std::string index_text(std::int64_t index) { return std::to_string(index + first_index); }

std::string to_text(Cell cell) {
  return '(' + index_text(cell.row) + ',' + index_text(cell.col) + ')';
}

std::string shape_of(const GridView& grid) {
  return std::to_string(grid.rows()) + " x " + std::to_string(grid.cols());
}

std::string to_text(double number) {
  if (std::isnan(number)) return "nan";
  std::array<char, 320> text{};  // The largest double has 309 digits.
  char* const first = text.data();
  char* const last = first + text.size();
  const auto written = number == std::floor(number)
                           ? std::to_chars(first, last, number + 0.0, std::chars_format::fixed)
                           : std::to_chars(first, last, number);
  return {first, written.ptr};
}

std::string_view name_of(CostType type) { return type_names.at(static_cast<std::size_t>(type)); }

std::string_view name_of(Heading heading) {
  return heading_names.at(static_cast<std::size_t>(heading));
}

std::string_view name_of(Model model) { return model_names.at(static_cast<std::size_t>(model)); }

std::string_view name_of(Diagonals diagonals) {
  return diagonals_names.at(static_cast<std::size_t>(diagonals));
}

std::string_view name_of(Slope slope) { return slope_names.at(static_cast<std::size_t>(slope)); }

std::string_view name_of(SpeedUnit unit) { return unit_names.at(static_cast<std::size_t>(unit)); }

std::string_view name_of(Hex hex) { return hex_names.at(static_cast<std::size_t>(hex)); }

Heading parse_heading(std::string_view text) {
  return parse_choice<Heading>(text, heading_names, "a heading");
}

Model parse_model(std::string_view text) {
  return parse_choice<Model>(text, model_names, "the model");
}

Diagonals parse_diagonals(std::string_view text) {
  return parse_choice<Diagonals>(text, diagonals_names, "diagonals");
}

SpeedUnit parse_speed_unit(std::string_view text) {
  return parse_choice<SpeedUnit>(text, unit_names, "the unit");
}

Hex parse_hex(std::string_view text) { return parse_choice<Hex>(text, hex_names, "hex"); }
Edge parse_edge(std::string_view text) { return parse_choice<Edge>(text, edge_names, "an edge"); }

}  // namespace lowroad

#pragma once

// The words for values and rules, shared by messages, the command line and Python.

#include <string>
#include <string_view>

#include "lowroad/error.hpp"
#include "lowroad/grid.hpp"
#include "lowroad/rules.hpp"

namespace lowroad {

[[noreturn]] inline void refuse(const std::string& message) {
  throw Error(Error::Kind::bad_argument, message);
}

/// The number that users give to the first row, column or point, in tables and in messages. Only
/// a front end whose language counts from 1 may change it, once, before any work.
inline int first_index = 0;

/// A row, a column or a point, as users count.
std::string index_text(std::int64_t index);
/// "(row,col)".
std::string to_text(Cell cell);
/// "ROWS x COLS".
std::string shape_of(const GridView& grid);
/// A whole number without a point or exponent, else the shortest text that reads back the same.
std::string to_text(double number);

std::string_view name_of(CostType type);        ///< NumPy's name, such as "uint8".
std::string_view name_of(Heading heading);      ///< "N", "NE", ...
std::string_view name_of(Model model);          ///< "cells", "entered" or "length".
std::string_view name_of(Diagonals diagonals);  ///< "always", "one-open" or "both-open".
std::string_view name_of(Slope slope);          ///< "none", "tobler", "naismith" or "table".
std::string_view name_of(SpeedUnit unit);       ///< "km/h", "mph", "m/s" or "knots".
std::string_view name_of(Hex hex);              ///< "none", "odd-r", ...

// These ignore case, take "_" for "-", and throw an `Error` that lists the choices.
Heading parse_heading(std::string_view text);
Model parse_model(std::string_view text);
Diagonals parse_diagonals(std::string_view text);
SpeedUnit parse_speed_unit(std::string_view text);
Hex parse_hex(std::string_view text);
Edge parse_edge(std::string_view text);

}  // namespace lowroad

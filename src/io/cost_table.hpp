#pragma once

#include <map>
#include <string>

#include "io/input.hpp"

namespace lowroad {

/// The costs of land-cover classes and of a map's characters; infinite for a wall.
struct CostTable {
  std::string name = {};  ///< Of its file; empty if there is none.
  std::map<double, double> values = {};
  std::map<char32_t, double> characters = {};
};

/// Reads lines of a value or a character, its cost, and perhaps a label.
CostTable read_cost_table(Input& input);

}  // namespace lowroad

#pragma once

#include <optional>

#include "flags.hpp"
#include "grid_flags.hpp"
#include "lowroad/rules.hpp"

namespace lowroad::cli {

/// `--moves`, `--model` and the other rules of a route.
class RuleFlags {
 public:
  void declare(Flags& flags);

  /// Takes Moving AI's rules for those that no flag gave.
  void use_scenario_rules();

  /// Throws if the flags alone are wrong, which is known before the grid is read.
  void check() const;

  /// The rules, with the walls and the cell size of `grid`.
  [[nodiscard]] Rules rules_for(const LoadedGrid& grid) const;

 private:
  Rules rules_;
  bool has_moves_ = false;
  bool has_diagonals_ = false;
  bool has_cell_size_ = false;
};

}  // namespace lowroad::cli

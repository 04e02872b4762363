#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/cost_table.hpp"
#include "io/georeference.hpp"
#include "lowroad/grid.hpp"
#include "lowroad/rules.hpp"

namespace lowroad {

/// A grid's values, and the memory that holds them.
struct StoredGrid {
  GridView view;
  std::shared_ptr<const void> owner;
  /// A stored value that stands for a wall.
  std::optional<double> wall_value = std::nullopt;
};

/// A grid as its file gives it.
struct GridFile {
  StoredGrid stored;
  /// In words, such as "text, separated by commas".
  std::string format;
  /// The file's own nodata value, for people; `stored.wall_value` is what marks the cells.
  std::optional<double> nodata = std::nullopt;
  double scale = 1;
  double offset = 0;
  std::optional<Georeference> georeference = std::nullopt;
  /// A character map's `S` and `E` cells.
  std::vector<Cell> starts = {};
  std::vector<Cell> goals = {};
  /// Set for a character map, whose reading has already applied the walls and the cost table.
  bool holds_costs = false;
  bool is_image = false;
  /// Time spent converting the values once they were in memory.
  double conversion_seconds = 0;
  /// What the user should know about how it was read.
  std::vector<std::string> notes = {};
  /// Other files that were read with it, such as a `.prj`.
  std::vector<std::string> companions = {};
};

/// What the user says about a grid's file.
struct ReadOptions {
  std::optional<char> separator = std::nullopt;  ///< A space means any run of spaces and tabs.
  int digits = 0;                                ///< Of a packed cell; 0 to work it out.
  std::size_t skip_rows = 0;
  int band = 0;  ///< Counted from 1; 0 if none was asked for.
  std::vector<ValueRange> walls = {};
  CostTable table = {};
};

}  // namespace lowroad

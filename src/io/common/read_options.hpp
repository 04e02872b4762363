#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/caller.hpp"
#include "io/common/cost_ranges.hpp"
#include "lowroad/rules.hpp"

namespace lowroad {

/// The costs of land-cover classes and of a map's characters; infinite for a wall.
struct CostTable {
  std::string name = {};  ///< Of its file; empty if it has none.
  std::map<double, double> values = {};
  std::map<char32_t, double> characters = {};
  /// Whether every value that is not a wall must be in it.
  bool is_given = false;
  /// For what is not in `values`. Of those that hold a value, the last counts.
  std::vector<CostRange> ranges = {};
  /// The name of the column that was read, if it says that they are speeds.
  std::string speed_heading = {};
  /// The heading of the column of classes; empty if it has none.
  std::string class_heading = {};
  /// Set if its values are speeds, by the request or by their heading.
  std::optional<SpeedUnit> unit = std::nullopt;
};

enum class InputFormat : std::uint8_t {
  text,
  map,
  asc,
  grass,
  xyz,
  ros,
  tmx,
  tmj,
  npy,
  png,
  pgm,
  gdal
};

struct Shape {
  std::size_t rows = 0;
  std::size_t cols = 0;
};

/// What the user says about a grid's file.
struct ReadOptions {
  std::optional<char> separator = std::nullopt;  ///< A space means any run of spaces and tabs.
  int digits = 0;                                ///< Of a packed cell; 0 to work it out.
  std::optional<std::size_t> skip_rows = std::nullopt;
  int band = 0;  ///< Counted from 1; 0 if none was asked for.
  std::vector<ValueRange> walls = {};
  CostTable table = {};
  Caller caller = {};
  std::optional<InputFormat> format = std::nullopt;
  std::string layer = {};                     ///< A name or a number; empty if none was asked for.
  std::optional<Shape> shape = std::nullopt;  ///< Of the grid that a flat list fills.
  /// The cost of a ROS map's unknown cells, which are otherwise walls.
  std::optional<double> unknown = std::nullopt;
};

}  // namespace lowroad

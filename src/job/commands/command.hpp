#pragma once

// The commands that search a grid. A front end reads a command's options into a `Job`, runs it, and
// converts the `Result`.

#include <optional>
#include <string>
#include <vector>

#include "job/options/option.hpp"

namespace lowroad::job {

/// The totals from each place to each target, row by row. NaN is a pair that was not asked for.
struct CostMatrix {
  std::vector<std::string> from, to;
  std::vector<double> totals;
};

/// What a job found. It has the parts whose `Destination` is to be returned.
struct Result {
  /// Unless this is `none`, nothing was found or written.
  Reason reason = Reason::none;
  std::string why_no_route;

  /// A field's totals, or the excess of a corridor or a mosaic; and a field's other grids. They
  /// are on the disk if the job ran in blocks.
  std::optional<StoredGrid> totals, nearest, directions;
  /// The routes through each cell, or the people that it has left unserved.
  std::optional<StoredGrid> counts;
  /// A route or links; a field's polygons; and a table of coverage.
  std::optional<Layer> routes, zones, catchments, coverage;
  /// The cells of each of the `routes`.
  std::vector<std::vector<Cell>> cells;
  std::optional<CostMatrix> matrix;
  /// A corridor's best total, or a batch's totals.
  std::vector<double> numbers;
  /// Where the grids lie, and what their totals are in.
  std::optional<Georeference> place;
  std::string unit;

  Stats stats;
  double read_seconds = 0, solve_seconds = 0;
  /// Null for a command that cannot work in blocks.
  std::shared_ptr<Workspace> workspace;
};

struct Command {
  const char* name;
  const char* summary;
  /// Its inputs, in order. Those that have a default may be left out.
  std::span<const Option> arguments;
  std::vector<OptionGroup> groups;
  /// Reads the inputs, searches, and writes every file or none. Throws `Failure` for bad input.
  Result (*run)(Job job);
  /// For a GIS's toolbox: its name there, and the options to show first, with spaces between them.
  /// Without a title it is not offered.
  std::string_view title = {}, common = {};

  /// As `option_named`, among its arguments, its options and the rest that state a problem.
  [[nodiscard]] const Option& option(const std::string& wanted) const;
};

Command solve_command();
Command field_command();
Command corridor_command();
Command links_command();
Command coverage_command();
Command batch_command();

/// All of those.
std::vector<Command> commands();
/// Throws if there is none.
Command command_named(std::string_view name);

// clang-format off
inline constexpr Option grid_argument{
    "grid", {Type::raster},
    "Each cell's cost, speed or class, as a raster that GDAL reads, text, .npy, PNG, PGM, .map, or "
    "a ROS or Tiled map", "",
    [](Job& job, const Value& value) { job.problem.grid = value.dataset(); }};
// clang-format on

inline constexpr const char* places_help =
    "A vector file or FILE:LAYER, a table with row,col or x,y or lon,lat, or a grid of ids";

// clang-format off
inline constexpr Option places_argument{
    "places", {Type::places}, places_help, "",
    [](Job& job, const Value& value) { job.problem.from.emplace_back(value.dataset()); }};
// clang-format on

}  // namespace lowroad::job

#pragma once

#include "io/grid/costs.hpp"
#include "job/request.hpp"

namespace lowroad::job {

/// A grid as the user gave it, and as costs.
struct Map {
  std::string name;
  /// Its `stored` values are let go once they have been converted.
  GridFile file;
  CostType stored_type;
  Costs costs;
  double read_seconds = 0;
  /// Counts toward the time of the search.
  double conversion_seconds = 0;
  /// From the files that the request names. The walls of `heights` are its nodata.
  std::optional<Costs> heights = std::nullopt;
  double z_factor = 1;
  std::optional<Costs> motor = std::nullopt;
  std::vector<SlopeFactor> slope_factors = {};
  /// Whether the user gave one number for every cell of the heights.
  bool is_one_number = false;
};

/// Reads a grid's file and those that the request names, and gives the caller any notes.
Map load_map(const std::string& path, const Request& request);
/// The same for values in memory, which must outlive it.
Map map_of(const GridView& values, const Request& request);

/// Passes on a file's doubts and notes.
void tell_how_read(const std::string& name, const GridFile& file, const Caller& caller);

/// Throws if more than one of `paths` is "-".
void require_one_standard_input(const std::vector<std::string>& paths);

}  // namespace lowroad::job

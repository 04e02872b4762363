#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flags.hpp"
#include "io/costs.hpp"
#include "io/grid_file.hpp"

namespace lowroad::cli {

inline constexpr const char* grid_help =
    "Text, .npy, PNG, PGM, .asc, .map or GeoTIFF; - is standard input";

/// A grid as its file gives it, and as costs.
struct LoadedGrid {
  std::string name;
  /// Its `stored` values are let go once they have been converted.
  GridFile file;
  CostType stored_type;
  Costs costs;
  double read_seconds = 0;
  /// Counts toward `solve_seconds`.
  double conversion_seconds = 0;
};

/// The flags that say how to read a grid's file: `--wall`, `--costs`, `--separator` and the like.
class GridFlags {
 public:
  void declare(Flags& flags);

  /// The files that `load` reads, to keep them from being overwritten.
  [[nodiscard]] std::vector<std::string> inputs(const std::string& path) const {
    return {path, table_path_};
  }

  [[nodiscard]] bool any_given() const {
    return options_.separator || options_.digits != 0 || options_.skip_rows != 0 ||
           options_.band != 0 || !options_.walls.empty() || !wall_characters_.empty() ||
           !table_path_.empty();
  }

  /// Reads the grid, and reports any notes about it.
  [[nodiscard]] LoadedGrid load(const std::string& path) const;

 private:
  void add_wall(const std::string& text);

  ReadOptions options_;
  std::u32string wall_characters_;
  std::string table_path_;
};

void report_notes(const std::string& name, const GridFile& file);

/// Throws if more than one of `paths` is "-".
void require_one_standard_input(const std::vector<std::string>& paths);

}  // namespace lowroad::cli

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/grid_file.hpp"
#include "io/output.hpp"
#include "render/image.hpp"

namespace lowroad::cli {

/// The names for `--format`, which are also the endings of files.
std::vector<std::string> grid_formats();

/// The format that the ending of `path` names, or else text.
std::string grid_format_of(const std::string& path);

/// Where a grid of results goes, in one of `grid_formats`.
class GridOutput {
 public:
  /// Throws at once if the file cannot be written.
  GridOutput(Outputs& outputs, const std::string& path, std::string format);

  /// Gives the result the georeferencing of `source`. Throws if the format cannot hold it.
  void place_like(const GridFile& source);

  /// `nodata` stands for unreachable cells in the formats that need it. `picture` is for PNG.
  void write(const GridView& grid, std::optional<double> nodata,
             const std::function<Image()>& picture);

 private:
  void write_prj(const GridFile& source, const std::string& system);

  Outputs& outputs_;
  Output& output_;
  std::string format_;
  std::optional<Georeference> georeference_;
};

}  // namespace lowroad::cli

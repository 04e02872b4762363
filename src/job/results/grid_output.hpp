#pragma once

#include <functional>
#include <optional>
#include <string>

#include "io/common/grid_file.hpp"
#include "io/write/grid_writers.hpp"
#include "platform/files/output.hpp"
#include "platform/files/scratch.hpp"
#include "render/image.hpp"

namespace lowroad::job {

/// A grid of results, with what the formats may want besides its values.
struct ResultGrid {
  GridView values;
  /// Stands for unreachable cells in the formats that need it.
  std::optional<double> nodata = std::nullopt;
  std::string unit = {};
  std::function<Image()> picture = {};
  Afterwards afterwards = Afterwards::kept;
};

/// Where a grid of results goes, in one of `grid_formats`.
class GridOutput {
 public:
  /// Throws at once if the file cannot be written.
  GridOutput(Outputs& outputs, const std::string& path, std::string format, const Context& context,
             bool is_compressed = false);

  /// Gives the result the georeferencing of `source`. Throws if the format cannot hold it.
  void place_like(const GridFile& source);
  /// In place of that, for a grid that lies nowhere.
  void leave_unplaced() { replace_sidecars(false); }
  void write(const ResultGrid& grid);
  /// What the file will take at least, for a grid of this shape.
  [[nodiscard]] DiskNeed least_disk(const GridView& shape, std::size_t bytes_a_cell) const;

  [[nodiscard]] const std::string& name() const { return output_.name(); }
  [[nodiscard]] bool is_picture() const { return format_ == "png"; }

 private:
  /// `is_from_prj` says that the system is already the text of such a file.
  void replace_sidecars(bool is_from_prj);
  void write_tiff_sidecar(const std::string& system);
  void write_prj(const std::string& system, bool is_from_prj);

  Outputs& outputs_;
  Output& output_;
  std::string format_;
  const Context& context_;
  bool is_compressed_;
  std::optional<Georeference> georeference_;
};

}  // namespace lowroad::job

#pragma once

#include <optional>
#include <string>

#include "graph/pieces.hpp"

namespace lowroad {

/// A grid as a TIFF stores it: in tiles of one size, which may reach past its edges.
class TiffTiles {
 public:
  /// `nodata` stands for infinity and NaN. A grid of whole numbers must already hold it there.
  TiffTiles(const GridView& grid, std::optional<double> nodata);

  [[nodiscard]] const GridView& grid() const { return grid_; }
  [[nodiscard]] Cell sides() const { return sides_; }
  [[nodiscard]] std::size_t count() const { return boxes_.count(); }
  /// Those of its cells that are on the grid.
  [[nodiscard]] Box box_of(std::size_t tile) const { return boxes_[tile]; }
  [[nodiscard]] std::size_t bytes_each() const {
    return size_of(grid_.type()) * static_cast<std::size_t>(sides_.row * sides_.col);
  }

  /// Sets `bytes` to a tile's values, row after row. Threads may call it at once.
  void read(std::size_t tile, std::string& bytes) const;

 private:
  GridView grid_;
  double nodata_;
  Cell sides_;
  Pieces boxes_;
};

}  // namespace lowroad

#pragma once

// A box of a grid as a small grid of its own. Where the grid wraps, the box may reach past its east
// and west edges.

#include <algorithm>
#include <optional>

#include "graph/box.hpp"
#include "platform/pages.hpp"

namespace lowroad {

/// Copies a box out of a grid, which may be on the disk, row after row.
GridView copy_box(const GridView& grid, const Box& box, void* to);

/// The other way, for a box within a grid that lies row after row in memory that may be written.
void paste_box(const void* from, const GridView& grid, const Box& box);

/// A grid cut into boxes of one size, in reading order. The last each way may be smaller.
class Pieces {
 public:
  Pieces(const GridView& grid, Cell size)
      : last_(box_of(grid).last), size_(size), across_(last_.col / size.col + 1) {}

  [[nodiscard]] std::size_t count() const { return across_ * (last_.row / size_.row + 1); }
  [[nodiscard]] double share_before(std::size_t piece) const {
    return static_cast<double>(piece) / static_cast<double>(count());
  }
  Box operator[](std::size_t piece) const {
    const Cell first{static_cast<int>(piece / across_) * size_.row,
                     static_cast<int>(piece % across_) * size_.col};
    return {first, first + Cell{std::min(size_.row - 1, last_.row - first.row),
                                std::min(size_.col - 1, last_.col - first.col)}};
  }

 private:
  Cell last_, size_;
  std::size_t across_;
};

/// Copies boxes into memory that it uses again.
class BoxCopier {
 public:
  /// The copy lasts until the next.
  GridView copy(const GridView& grid, const Box& box);

 private:
  Pages<std::byte> memory_;
};

/// The values of a box: of the grid, and of the heights and the motor cells if there are any.
struct PartValues {
  GridView grid;
  std::optional<GridView> heights = std::nullopt, motor = std::nullopt;
};

/// Each step between two cells of it costs what that step does in `whole`. It does not wrap.
Graph part_of(const Graph& whole, std::int32_t first_row, const PartValues& values);

/// Makes parts of one graph, each of which lasts until the next.
class PartCopier {
 public:
  Graph copy(const Graph& whole, const Box& box);

 private:
  BoxCopier grid_, heights_, motor_;
};

}  // namespace lowroad

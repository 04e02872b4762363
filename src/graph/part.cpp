#include "graph/part.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include "platform/backing.hpp"

namespace lowroad {
namespace {

/// Copies `count` cells along a row.
void copy_cells(const GridView& grid, Cell first, std::ptrdiff_t count, std::byte* to) {
  const auto size = static_cast<std::ptrdiff_t>(size_of(grid.type()));
  const std::byte* const from = address_of(grid, first);
  if (grid.col_stride() == size) return copy_large(to, from, count * size);
  for (std::ptrdiff_t at = 0; at < count; ++at)
    std::memcpy(to + at * size, from + at * grid.col_stride(), size);
}

}  // namespace

GridView copy_box(const GridView& grid, const Box& box, void* to) {
  const auto size = static_cast<std::ptrdiff_t>(size_of(grid.type()));
  const std::ptrdiff_t row_bytes = size * box.cols();
  for (int row = 0; row < box.rows(); ++row) {
    for (int done = 0, count = 0; done < box.cols(); done += count) {
      const int past = (box.first.col + done) % grid.cols();
      const int col = past < 0 ? past + grid.cols() : past;
      count = std::min(box.cols() - done, grid.cols() - col);
      copy_cells(grid, {box.first.row + row, col}, count,
                 static_cast<std::byte*>(to) + row * row_bytes + done * size);
    }
  }
  return {to, grid.type(), box.rows(), box.cols(), row_bytes, size};
}

void paste_box(const void* from, const GridView& grid, const Box& box) {
  const std::size_t row_bytes = size_of(grid.type()) * box.cols();
  for (int row = 0; row < box.rows(); ++row) {
    copy_large(const_cast<std::byte*>(address_of(grid, box.first + Cell{row, 0})),
               static_cast<const std::byte*>(from) + row * row_bytes, row_bytes);
  }
}

GridView BoxCopier::copy(const GridView& grid, const Box& box) {
  if (grid.row_stride() == 0 && grid.col_stride() == 0)
    return {grid.origin(), grid.type(), box.rows(), box.cols(), 0, 0};
  if (const std::size_t bytes = size_of(grid.type()) * box.rows() * box.cols();
      bytes > memory_.size()) {
    const KeptInMemory kept;
    memory_ = {};
    memory_ = Pages<std::byte>(bytes);
  }
  return copy_box(grid, box, memory_.data());
}

Graph part_of(const Graph& whole, std::int32_t first_row, const PartValues& values) {
  std::shared_ptr<Terrain> terrain;
  if (whole.terrain) {
    terrain = std::make_shared<Terrain>(whole.terrain->of_rows(first_row, values.grid.rows()));
    if (auto& relief = terrain->relief) {
      relief->heights = values.heights.value();
      if (relief->motor) relief->motor = values.motor.value();
    }
  }
  return {values.grid, whole.walls, whole.steps.without_wrap(), whole.survey, terrain};
}

Graph PartCopier::copy(const Graph& whole, const Box& box) {
  PartValues values{grid_.copy(whole.grid, box)};
  if (const Relief* const relief = whole.relief()) {
    values.heights = heights_.copy(relief->heights, box);
    if (relief->motor) values.motor = motor_.copy(*relief->motor, box);
  }
  return part_of(whole, box.first.row, values);
}

}  // namespace lowroad

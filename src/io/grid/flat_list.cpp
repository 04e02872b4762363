// A grid that was saved as a list of its values.

#include <cmath>

#include "base/failure.hpp"
#include "graph/grid.hpp"
#include "graph/stored.hpp"
#include "io/grid/readers.hpp"

namespace lowroad {
namespace {

constexpr std::size_t fewest_values_in_a_list = 9;

/// The side of a square of `count` cells, or 0.
std::size_t side_of_square(std::size_t count) {
  const auto side = static_cast<std::size_t>(std::llround(std::sqrt(static_cast<double>(count))));
  return count >= fewest_values_in_a_list && side * side == count ? side : 0;
}

bool holds(const GridView& row, std::int32_t place, std::size_t value) {
  return row.at({0, place}) == static_cast<double>(value);
}

GridView as_row(const GridView& list) {
  if (list.rows() == 1) return list;
  return {list.origin(), list.type(), 1, list.rows(), 0, list.row_stride()};
}

std::string shape_flag(const ReadOptions& options, std::size_t rows, std::size_t cols) {
  return options.caller.option("shape", std::to_string(rows) + ',' + std::to_string(cols));
}

void doubt_flat_list(GridFile& grid, const ReadOptions& options) {
  const GridView& view = grid.stored.view;
  const auto count = static_cast<std::size_t>(std::max(view.rows(), view.cols()));
  std::size_t side = side_of_square(count);
  const bool is_list = view.rows() == 1 || view.cols() == 1;
  // A column of two-digit numbers reads as two columns of packed digits.
  const bool may_be_list =
      view.cols() == 2 && grid.format == "text, 1 digit a cell" && options.digits == 0;
  if (is_list && side == 0 && holds(as_row(view), 0, side_of_square(count - 1)))
    side = side_of_square(count - 1);
  if (side == 0 || !(is_list || may_be_list) || grid.georeference || grid.is_image) return;
  grid.doubts.push_back("read as " + counted(view.rows(), "row") + " of " +
                        counted(view.cols(), "cell") + "; if it is a flat list, give " +
                        shape_flag(options, side, side) + ", or if not, " +
                        shape_flag(options, view.rows(), view.cols()));
}

/// How many values before the cells state the shape: none, its side, or both sides.
std::optional<std::int32_t> sides_before(const GridView& list, Shape shape) {
  const auto spare = static_cast<std::int64_t>(cell_count(list)) -
                     static_cast<std::int64_t>(shape.rows * shape.cols);
  const auto starts = [&](std::size_t first, std::size_t second) {
    return holds(list, 0, first) && holds(list, 1, second);
  };
  if (spare == 0) return 0;
  if (spare == 1 && shape.rows == shape.cols && holds(list, 0, shape.rows)) return 1;
  if (spare == 2 && (starts(shape.rows, shape.cols) || starts(shape.cols, shape.rows))) return 2;
  return std::nullopt;
}

}  // namespace

void apply_shape(const std::string& file, GridFile& grid, const ReadOptions& options) {
  if (!options.shape) return doubt_flat_list(grid, options);
  const auto rows = static_cast<std::int32_t>(options.shape->rows);
  const auto cols = static_cast<std::int32_t>(options.shape->cols);
  GridView& view = grid.stored.view;
  if (view.rows() == rows && view.cols() == cols) return;
  const std::string flag = shape_flag(options, rows, cols);
  if ((view.rows() > 1 && view.cols() > 1) || grid.georeference) {
    throw Failure(file, flag + " is for a flat list, but this is a grid of " +
                            std::to_string(view.rows()) + " x " + std::to_string(view.cols()));
  }
  const GridView list = as_row(view);
  const std::optional<std::int32_t> first = sides_before(list, *options.shape);
  if (!first) {
    throw Failure(file, flag + " calls for " +
                            counted(options.shape->rows * options.shape->cols, "value") +
                            ", but there are " + std::to_string(list.cols()));
  }
  for (std::vector<Cell>* const marked : {&grid.starts, &grid.goals}) {
    for (Cell& cell : *marked) {
      const std::int32_t place = std::max(cell.row + cell.col - *first, 0);
      cell = {place / cols, place % cols};
    }
  }
  view = {address_of(list, {0, *first}), list.type(),      rows, cols,
          list.col_stride() * cols,      list.col_stride()};
}

}  // namespace lowroad

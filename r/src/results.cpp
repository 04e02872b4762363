#include "results.hpp"

#include <cmath>
#include <cpp11/doubles.hpp>
#include <cpp11/integers.hpp>
#include <cpp11/strings.hpp>

#include "graph/part.hpp"
#include "platform/pages.hpp"

namespace lowroad::r {
namespace {

/// So few that a band's columns stay in the cache while they are turned.
constexpr std::int32_t rows_a_band = 32;

template <typename T>
void copy_values(const StoredGrid& grid, bool by_columns, double* to) {
  const std::size_t rows = grid.view.rows();
  const std::size_t cols = grid.view.cols();
  const double missing = NA_REAL;
  const double nodata = grid.wall_value.value_or(infinity);
  const auto value_of = [=](T stored) {
    const auto value = static_cast<double>(stored);
    return value == nodata || value == infinity ? missing : value;
  };
  const std::size_t most = by_columns ? rows_a_band : 1;
  std::vector<T> band(std::min(most, rows) * cols);
  for (std::size_t top = 0; top < rows; top += most) {
    const std::size_t count = std::min(most, rows - top);
    const auto first = static_cast<std::int32_t>(top);
    const Cell last{first + static_cast<std::int32_t>(count) - 1, grid.view.cols() - 1};
    copy_box(grid.view, {{first, 0}, last}, band.data());
    if (!by_columns) std::ranges::transform(band, to + top * cols, value_of);
    for (std::size_t col = 0; by_columns && col < cols; ++col) {
      for (std::size_t row = 0; row < count; ++row)
        to[col * rows + top + row] = value_of(band[row * cols + col]);
    }
  }
}

cpp11::sexp grid_list(const std::optional<StoredGrid>& grid, bool is_matrix) {
  if (!grid) return R_NilValue;
  const int rows = grid->view.rows();
  const int cols = grid->view.cols();
  const cpp11::sexp values = is_matrix
                                 ? cpp11::safe[Rf_allocMatrix](REALSXP, rows, cols)
                                 : cpp11::safe[Rf_allocVector](REALSXP, R_xlen_t{rows} * cols);
  prefer_huge_pages(REAL(values), sizeof(double) * rows * cols);
  with_stored_type(grid->view.type(), [&]<typename T>(std::type_identity<T>) {
    copy_values<T>(*grid, is_matrix, REAL(values));
  });
  return named_list({"values"_nm = values, "rows"_nm = rows, "cols"_nm = cols});
}

/// The columns of `terra::geom`: feature, part, x, y and hole.
cpp11::sexp point_matrix(const Features& features) {
  const std::size_t count = features.points.size();
  cpp11::sexp matrix = cpp11::safe[Rf_allocMatrix](REALSXP, static_cast<int>(count), 5);
  double* row = REAL(matrix);
  std::size_t feature = 0;
  double part = 0;
  double hole = 0;
  for (const Figure& figure : features.figures) {
    if (std::exchange(feature, figure.feature) != figure.feature) part = 0;
    hole = figure.kind == Figure::Kind::hole ? hole + 1 : 0;
    part += hole == 0 ? 1 : 0;
    for (const Point point : features.points_of(figure)) {
      const double values[]{static_cast<double>(feature + 1), part, point.x, point.y, hole};
      for (std::size_t col = 0; col < std::size(values); ++col) row[col * count] = values[col];
      ++row;
    }
  }
  return matrix;
}

cpp11::sexp layer_list(const std::optional<Layer>& layer) {
  if (!layer) return R_NilValue;
  cpp11::writable::list columns;
  for (const Attribute& attribute : layer->attributes) {
    const cpp11::sexp values =
        std::visit([](const auto& all) { return cpp11::as_sexp(all); }, attribute.values);
    columns.push_back(named_list(
        {"name"_nm = attribute.name, "values"_nm = values, "is_whole"_nm = attribute.is_whole}));
  }
  return named_list({"columns"_nm = columns, "points"_nm = point_matrix(layer->features),
                     "has_polygons"_nm = layer->has_polygons, "crs"_nm = layer->features.system});
}

/// A matrix of rows and columns for each route.
cpp11::sexp cell_list(const std::vector<std::vector<Cell>>& routes) {
  cpp11::sexp all = cpp11::safe[Rf_allocVector](VECSXP, std::ssize(routes));
  for (R_xlen_t route = 0; const std::vector<Cell>& cells : routes) {
    SEXP matrix = cpp11::safe[Rf_allocMatrix](INTSXP, static_cast<int>(cells.size()), 2);
    SET_VECTOR_ELT(all, route++, matrix);
    for (int* row = INTEGER(matrix); const Cell cell : cells) {
      row[cells.size()] = cell.col + 1;
      *row++ = cell.row + 1;
    }
  }
  return all;
}

cpp11::sexp matrix_list(const std::optional<job::CostMatrix>& matrix) {
  if (!matrix) return R_NilValue;
  return named_list({"from"_nm = matrix->from, "to"_nm = matrix->to, "totals"_nm = matrix->totals});
}

cpp11::sexp place_list(const std::optional<Georeference>& place) {
  if (!place) return R_NilValue;
  return named_list({"transform"_nm = place->transform, "crs"_nm = place->system});
}

}  // namespace

cpp11::sexp result_list(const job::Result& result) {
  const bool are_matrices = !result.place;
  return named_list({
      "totals"_nm = grid_list(result.totals, are_matrices),
      "nearest"_nm = grid_list(result.nearest, are_matrices),
      "directions"_nm = grid_list(result.directions, are_matrices),
      "counts"_nm = grid_list(result.counts, are_matrices),
      "routes"_nm = layer_list(result.routes),
      "zones"_nm = layer_list(result.zones),
      "catchments"_nm = layer_list(result.catchments),
      "coverage"_nm = layer_list(result.coverage),
      "cells"_nm = cell_list(result.cells),
      "matrix"_nm = matrix_list(result.matrix),
      "numbers"_nm = result.numbers,
      "place"_nm = place_list(result.place),
      "unit"_nm = result.unit,
  });
}

}  // namespace lowroad::r

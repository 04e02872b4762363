#include "io/write/grid_writers.hpp"

#include "base/failure.hpp"
#include "graph/grid.hpp"
#include "graph/stored.hpp"
#include "graph/walls.hpp"
#include "graph/words.hpp"
#include "io/common/npy.hpp"
#include "io/write/in_order.hpp"
#include "io/write/number_text.hpp"
#include "platform/backing.hpp"
#include "platform/limits.hpp"

namespace lowroad {
namespace {

constexpr std::size_t cells_a_piece = 32'768;

template <typename T>
std::string_view text_of_piece(const GridView grid, std::size_t piece, char separator,
                               std::string_view blank, std::string& space) {
  const std::size_t first = piece * cells_a_piece;
  Cell cell{static_cast<std::int32_t>(first / grid.cols()),
            static_cast<std::int32_t>(first % grid.cols())};
  std::size_t size = 0;
  for (std::size_t left = std::min(cells_a_piece, cell_count(grid) - first); left > 0; --left) {
    if (space.size() <= size + longest_number) space.resize(2 * (size + longest_number));
    const std::conditional_t<std::is_same_v<T, std::int64_t> || std::is_same_v<T, float>, T, double>
        value = read_stored<T>(address_of(grid, cell));
    char* end = space.data() + size;
    end = value < infinity ? put_number(end, value) : std::ranges::copy(blank, end).out;
    const bool ends_row = ++cell.col == grid.cols();
    *end++ = ends_row ? '\n' : separator;
    if (ends_row) cell = {cell.row + 1, 0};
    size = static_cast<std::size_t>(end - space.data());
  }
  return {space.data(), size};
}

void write_rows(Output& output, const GridView& grid, char separator, std::string_view blank,
                int most_threads) {
  const std::size_t pieces = (cell_count(grid) - 1) / cells_a_piece + 1;
  const auto text_of = with_stored_type(
      grid.type(), []<typename T>(std::type_identity<T>) { return &text_of_piece<T>; });
  write_in_order(output, pieces, pieces > 2 ? threads_allowed(most_threads, cell_count(grid)) : 1,
                 [&](std::size_t piece, std::string& space) {
                   return text_of(grid, piece, separator, blank, space);
                 });
}

/// A row's values side by side, with `blank` in place of infinity and NaN.
void copy_row(const GridView& grid, std::int32_t row, double blank, std::string& bytes) {
  with_stored_type(grid.type(), [&]<typename T>(std::type_identity<T>) {
    bytes.resize(grid.cols() * sizeof(T));
    const GridView view = grid;  // A copy, since each byte written could change the original.
    char* const out = bytes.data();
    for (std::int32_t col = 0; col < view.cols(); ++col) {
      auto value = read_stored<T>(address_of(view, {row, col}));
      if (!(static_cast<double>(value) < infinity)) value = static_cast<T>(blank);
      std::memcpy(out + col * sizeof(T), &value, sizeof(T));
    }
  });
}

/// One thread fetches the next piece from the disk while another writes.
void write_spilled(Output& output, std::string_view bytes, const Caller& caller) {
  constexpr std::size_t stretch = std::size_t{512} << 10U;
  const std::size_t pieces = (bytes.size() - 1) / stretch + 1;
  const int threads = std::min(2, threads_allowed(caller.threads, bytes.size()));
  const auto fetch = [&](std::size_t piece, std::string& space) {
    const std::string_view part = bytes.substr(piece * stretch, stretch);
    space.resize(part.size());
    copy_large(space.data(), part.data(), part.size());
    return std::string_view(space);
  };
  write_in_order(output, pieces, threads, fetch,
                 [&](double share) { caller.progress("writing", share); });
  caller.progress("writing", 1);
}

}  // namespace

void write_text_grid(Output& output, const GridView& grid, char separator, int most_threads) {
  write_rows(output, grid, separator, "inf", most_threads);
}

void write_npy(Output& output, const GridView& grid, const Caller& caller) {
  const std::size_t size = size_of(grid.type());
  std::string header = std::string("{'descr': '") + (size == 1 ? '|' : native_npy_order);
  header += npy_types.at(static_cast<std::size_t>(grid.type()));
  header += "', 'fortran_order': False, 'shape': (" + std::to_string(grid.rows()) + ", " +
            std::to_string(grid.cols()) + "), }";
  header.resize(117, ' ');  // With what surrounds it, 128 bytes, which keeps the cells aligned.
  output.write(std::string("\x93NUMPY\1\0\x76\0", 10) + header + '\n');
  if (has_spilled() && grid.col_stride() == static_cast<std::ptrdiff_t>(size) &&
      grid.row_stride() == grid.cols() * grid.col_stride())
    return write_spilled(output, {static_cast<const char*>(grid.origin()), cell_count(grid) * size},
                         caller);
  std::string bytes;
  for (std::int32_t row = 0; row < grid.rows(); ++row) {
    if (row % 256 == 255) caller.progress("writing", static_cast<double>(row) / grid.rows());
    if (grid.col_stride() == static_cast<std::ptrdiff_t>(size)) {
      output.write({reinterpret_cast<const char*>(address_of(grid, {row, 0})), grid.cols() * size});
    } else {
      copy_row(grid, row, infinity, bytes);
      output.write(bytes);
    }
  }
  caller.progress("writing", 1);
}

void require_esri_ascii_holds(const std::string& file, const Georeference& place) {
  if (!place.is_north_up()) {
    throw Failure(file, "an .asc file cannot hold a raster that is rotated or flipped; write .tif");
  }
}

void write_esri_ascii(Output& output, const GridView& grid, const GridLabels& labels,
                      int most_threads) {
  const Georeference place = labels.georeference.value_or(
      Georeference{{0, 1, 0, static_cast<double>(grid.rows()), 0, -1}});
  require_esri_ascii_holds(output.name(), place);
  const Point corner = place.point_at(grid.rows(), 0);
  const CellSize size = place.cell_size();
  const bool square = std::abs(size.height / size.width - 1) < 1e-11;
  // GDAL takes a file with no decimal point for 32-bit integers, and would wrap larger ones.
  bool large = false;
  each_value(grid, [&](Cell, auto value) {
    large |= static_cast<double>(value) >= 0x1p31 && static_cast<double>(value) < infinity;
  });
  const std::string blank = to_text(labels.nodata.value_or(-9999)) + (large ? ".0" : "");
  output.write("ncols " + std::to_string(grid.cols()) + "\nnrows " + std::to_string(grid.rows()) +
               "\nxllcorner " + to_text(corner.x) + "\nyllcorner " + to_text(corner.y) +
               (square ? "\ncellsize " : "\ndx ") + to_text(size.width) +
               (square ? "" : "\ndy " + to_text(size.height)) + "\nNODATA_value " + blank + '\n');
  write_rows(output, grid, ' ', blank, most_threads);
}

}  // namespace lowroad

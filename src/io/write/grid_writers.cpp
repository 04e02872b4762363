#include "io/write/grid_writers.hpp"

#include "base/failure.hpp"
#include "graph/part.hpp"
#include "graph/values.hpp"
#include "graph/walls.hpp"
#include "graph/words.hpp"
#include "io/common/npy.hpp"
#include "io/write/in_order.hpp"
#include "io/write/number_text.hpp"
#include "platform/limits.hpp"

namespace lowroad {
namespace {

constexpr std::int32_t cells_a_piece = 32'768;

/// `last_separator` follows each of the part's rows.
template <typename T>
std::string_view text_of_part(const GridView part, char separator, char last_separator,
                              std::string_view blank, std::string& space) {
  std::size_t size = 0;
  for (Cell cell; cell.row < part.rows(); ++cell.row) {
    for (cell.col = 0; cell.col < part.cols(); ++cell.col) {
      if (space.size() <= size + longest_number) space.resize(2 * (size + longest_number));
      const std::conditional_t<std::is_same_v<T, std::int64_t> || std::is_same_v<T, float>, T,
                               double>
          value = read_stored<T>(address_of(part, cell));
      char* end = space.data() + size;
      end = value < infinity ? put_number(end, value) : std::ranges::copy(blank, end).out;
      *end++ = separator;
      size = static_cast<std::size_t>(end - space.data());
    }
    space[size - 1] = last_separator;
  }
  return {space.data(), size};
}

void write_rows(Output& output, const GridView& grid, char separator, std::string_view blank,
                int most_threads) {
  const Pieces pieces = Pieces::in_reading_order(grid, cells_a_piece);
  const auto text_of = with_stored_type(
      grid.type(), []<typename T>(std::type_identity<T>) { return &text_of_part<T>; });
  const int threads = pieces.count() > 2 ? threads_allowed(most_threads, cell_count(grid)) : 1;
  write_in_order(output, pieces.count(), threads, [&](std::size_t piece, std::string& space) {
    const Box box = pieces[piece];
    return text_of(BoxReader().read(grid, box), separator,
                   box.last.col + 1 == grid.cols() ? '\n' : separator, blank, space);
  });
}

/// Writes the bytes of a grid's cells, in reading order.
void write_cells(Output& output, const GridView& grid, int most_threads) {
  const auto size = static_cast<std::ptrdiff_t>(size_of(grid.type()));
  const bool is_whole = grid.col_stride() == size && grid.row_stride() == size * grid.cols();
  std::int64_t bytes = 1 << 20;
  int threads = 1;
  if (Scratch* const scratch = scratch_of(grid)) {
    // A row of whole patches is read quickest. One thread reads while another writes.
    const std::int64_t patches = std::int64_t{DiskGrid::patch_side} * grid.cols() * size;
    const auto most =
        static_cast<std::int64_t>(std::min<std::uint64_t>(scratch->free_memory() / 4, 1U << 26U));
    bytes = std::max(std::min(patches, most), bytes / 4);
    threads = std::min(2, threads_allowed(most_threads, cell_count(grid)));
  }
  const Pieces pieces = Pieces::in_reading_order(grid, static_cast<std::int32_t>(bytes / size));
  const auto bytes_of = [&](std::size_t piece, std::string& space) -> std::string_view {
    const Box box = pieces[piece];
    const auto count = static_cast<std::size_t>(size * box.rows() * box.cols());
    if (is_whole) return {reinterpret_cast<const char*>(address_of(grid, box.first)), count};
    space.resize(count);
    copy_box(grid, box, space.data());
    return space;
  };
  write_in_order(output, pieces.count(), threads, bytes_of);
}

}  // namespace

void write_text_grid(Output& output, const GridView& grid, char separator, int most_threads) {
  write_rows(output, grid, separator, "inf", most_threads);
}

void write_npy(Output& output, const GridView& grid, int most_threads) {
  const std::size_t size = size_of(grid.type());
  std::string header = std::string("{'descr': '") + (size == 1 ? '|' : native_npy_order);
  header += npy_types.at(static_cast<std::size_t>(grid.type()));
  header += "', 'fortran_order': False, 'shape': (" + std::to_string(grid.rows()) + ", " +
            std::to_string(grid.cols()) + "), }";
  header.resize(117, ' ');  // With what surrounds it, 128 bytes, which keeps the cells aligned.
  output.expect(128 + std::uint64_t{size} * cell_count(grid));
  output.write(std::string("\x93NUMPY\1\0\x76\0", 10) + header + '\n');
  write_cells(output, grid, most_threads);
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
  each_value(grid, [&](Cell, double value) { large |= value >= 0x1p31 && value < infinity; });
  const std::string blank = to_text(labels.nodata.value_or(-9999)) + (large ? ".0" : "");
  output.write("ncols " + std::to_string(grid.cols()) + "\nnrows " + std::to_string(grid.rows()) +
               "\nxllcorner " + to_text(corner.x) + "\nyllcorner " + to_text(corner.y) +
               (square ? "\ncellsize " : "\ndx ") + to_text(size.width) +
               (square ? "" : "\ndy " + to_text(size.height)) + "\nNODATA_value " + blank + '\n');
  write_rows(output, grid, ' ', blank, most_threads);
}

}  // namespace lowroad

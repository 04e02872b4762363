// GDAL makes the header, with the coordinate system. It would copy and compress each tile on one
// thread, which takes several times as long as a search, so the tiles are made here.

#include "io/write/grid_writers.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "base/failure.hpp"
#include "io/write/deflating.hpp"
#include "io/write/in_order.hpp"
#include "platform/limits.hpp"
#include "platform/pages.hpp"

namespace lowroad {
namespace {

// TIFF's predictor for floating point: a row's bytes are sorted from the most significant to the
// least, and each is then given as its difference from the one before.
template <std::size_t Size>
void predict_reals(std::string& tile, std::size_t cols) {
  std::vector<char> sorted(cols * Size + 1);
  char* const planes = sorted.data() + 1;
  for (char* row = tile.data(); row != tile.data() + tile.size(); row += cols * Size) {
    for (std::size_t byte = 0; byte < Size; ++byte) {
      const std::size_t plane = std::endian::native == std::endian::little ? Size - 1 - byte : byte;
      for (std::size_t col = 0; col < cols; ++col)
        planes[plane * cols + col] = row[col * Size + byte];
    }
    std::transform(planes, planes + cols * Size, planes - 1, row,
                   [](char byte, char before) { return static_cast<char>(byte - before); });
  }
}

std::string_view compressed_tile(const TiffTiles& tiles, std::size_t tile, std::string& space) {
  tiles.read(tile, space);
  const auto cols = static_cast<std::size_t>(tiles.sides().col);
  if (tiles.grid().type() == CostType::f32) predict_reals<4>(space, cols);
  if (tiles.grid().type() == CostType::f64) predict_reals<8>(space, cols);
  return deflate_behind(space);
}

// The system can then cache the file in the same pages, which are quicker to use than fresh ones.
void give_back_rows_ended_by(const TiffTiles& tiles, std::size_t tile) {
  const GridView& grid = tiles.grid();
  const Box box = tiles.box_of(tile);
  if (is_on_disk(grid) || box.last.col + 1 < grid.cols()) return;
  discard_pages(const_cast<std::byte*>(address_of(grid, {box.first.row, 0})),
                static_cast<std::size_t>(box.rows() * grid.row_stride()));
}

int threads_for_tiles(const TiffTiles& tiles, int most_threads) {
  if (tiles.count() < 4) return 1;
  std::uint64_t threads = threads_allowed(most_threads, cell_count(tiles.grid()));
  // Each holds a tile as it is read, as it is laid out and as it is compressed.
  if (Scratch* const scratch = scratch_of(tiles.grid()))
    threads =
        std::clamp<std::uint64_t>(scratch->free_memory() / (8 * tiles.bytes_each()), 1, threads);
  return static_cast<int>(threads);
}

}  // namespace

void write_geotiff(Output& output, const GridView& grid, const GridLabels& labels, bool compressed,
                   int most_threads, Afterwards afterwards) {
  const TiffTiles tiles(grid, labels.nodata);
  const TiffHeader header = geotiff_header(output.name(), tiles, labels, compressed);
  const int threads = threads_for_tiles(tiles, most_threads);
  std::vector<std::size_t> sizes(tiles.count(), tiles.bytes_each());
  const MakePiece make_tile = [&](std::size_t tile, std::string& space) -> std::string_view {
    if (!compressed) {
      tiles.read(tile, space);
      return space;
    }
    const std::string_view bytes = compressed_tile(tiles, tile, space);
    sizes[tile] = bytes.size();
    return bytes;
  };
  const auto header_bytes = [&] {
    if (auto bytes = header.with_tiles(sizes)) return *std::move(bytes);
    throw Failure(output.name(), "cannot write it: GDAL's header has no room for these tiles");
  };
  // The header comes first, and lists the tiles' sizes. A file's is filled in afterwards. For a
  // pipe the tiles are made twice, so that they need not be held.
  const bool is_filled_later = compressed && output.is_file();
  if (compressed && !is_filled_later) {
    write_in_order(output, tiles.count(), threads, [&](std::size_t tile, std::string& space) {
      return make_tile(tile, space).substr(0, 0);
    });
  }
  if (!compressed) output.expect(header.size() + std::uint64_t{tiles.count()} * tiles.bytes_each());
  output.write(is_filled_later ? std::string(header.size(), '\0') : header_bytes());
  write_in_order(output, tiles.count(), threads, [&](std::size_t tile, std::string& space) {
    // Each thread has one tile in hand, so all those before that many are written.
    const auto in_hand = static_cast<std::size_t>(threads);
    if (afterwards == Afterwards::spent && tile >= in_hand)
      give_back_rows_ended_by(tiles, tile - in_hand);
    return make_tile(tile, space);
  });
  if (is_filled_later) output.rewrite_start(header_bytes());
}

}  // namespace lowroad

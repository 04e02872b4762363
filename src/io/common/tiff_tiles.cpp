#include "io/common/tiff_tiles.hpp"

#include <cstring>

#include "graph/part.hpp"

namespace lowroad {
namespace {

/// A multiple of 16, as the format asks, and no larger than the grid needs.
int tile_side_for(int cells) { return cells >= 256 ? 256 : (cells + 15) / 16 * 16; }

template <typename T>
void fill_tile(const GridView part, Cell sides, double nodata, char* tile) {
  const T blank = nodata == infinity ? std::numeric_limits<T>::infinity() : static_cast<T>(nodata);
  const std::ptrdiff_t stride = part.col_stride();
  for (int row = 0; row < sides.row; ++row, tile += sides.col * sizeof(T)) {
    const auto put = [&](int col, T value) {
      std::memcpy(tile + col * sizeof(T), &value, sizeof(T));
    };
    const int cols = row < part.rows() ? part.cols() : 0;
    const std::byte* const from = cols > 0 ? address_of(part, {row, 0}) : nullptr;
    for (int col = 0; col < cols; ++col) {
      const T value = read_stored<T>(from + col * stride);
      put(col, static_cast<double>(value) < infinity ? value : blank);
    }
    for (int col = cols; col < sides.col; ++col) put(col, blank);
  }
}

}  // namespace

TiffTiles::TiffTiles(const GridView& grid, std::optional<double> nodata)
    : grid_(grid),
      nodata_(nodata.value_or(infinity)),
      sides_{tile_side_for(grid.rows()), tile_side_for(grid.cols())},
      boxes_(grid, sides_) {}

void TiffTiles::read(std::size_t tile, std::string& bytes) const {
  bytes.resize(bytes_each());
  const auto fill = with_stored_type(
      grid_.type(), []<typename T>(std::type_identity<T>) { return &fill_tile<T>; });
  fill(BoxReader().read(grid_, boxes_[tile]), sides_, nodata_, bytes.data());
}

}  // namespace lowroad

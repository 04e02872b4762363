#include "io/gdal/tiff.hpp"

#include <algorithm>
#include <exception>
#include <mutex>

#include "base/failure.hpp"
#include "graph/box.hpp"
#include "io/gdal/library.hpp"
#include "io/gdal/objects.hpp"

namespace lowroad {
namespace {

using gdal::Session;

/// Sends GDAL's standard output to `output` while it lives. GDAL has one such stream for the whole
/// process, and no way to ask what it was: it is reset.
class BorrowedStream {
 public:
  BorrowedStream(const Session& gdal, Output& output) : gdal_(gdal), output_(output) {
    gdal->VSIStdoutSetRedirection(forward, reinterpret_cast<std::FILE*>(this));
  }
  BorrowedStream(const BorrowedStream&) = delete;
  BorrowedStream& operator=(const BorrowedStream&) = delete;
  ~BorrowedStream() { gdal_->VSIStdoutSetRedirection(std::fwrite, stdout); }

  std::exception_ptr failure;  ///< It may not pass through GDAL.

 private:
  static std::size_t forward(const void* bytes, std::size_t size, std::size_t count,
                             std::FILE* stream) {
    auto& self = *reinterpret_cast<BorrowedStream*>(stream);
    try {
      if (!self.failure) self.output_.write({static_cast<const char*>(bytes), size * count});
    } catch (...) {
      self.failure = std::current_exception();
    }
    return self.failure ? 0 : count;
  }

  static inline std::mutex turns;
  std::scoped_lock<std::mutex> turn_{turns};
  const Session& gdal_;
  Output& output_;
};

/// A multiple of 16, as the format asks, and no larger than the grid needs.
int tile_side_for(int cells) { return cells >= 256 ? 256 : (cells + 15) / 16 * 16; }

template <typename T>
bool write_tiles(const Session& gdal, gdal::Handle band, const GridView grid, T blank) {
  const Cell side{tile_side_for(grid.rows()), tile_side_for(grid.cols())};
  std::vector<T> tile(static_cast<std::size_t>(side.row) * side.col);
  const Box tiles{{0, 0}, {(grid.rows() - 1) / side.row, (grid.cols() - 1) / side.col}};
  bool is_well = true;
  tiles.for_each_cell([&](Cell place) {
    if (!is_well) return;
    const Cell first{place.row * side.row, place.col * side.col};
    const Cell size{std::min(side.row, grid.rows() - first.row),
                    std::min(side.col, grid.cols() - first.col)};
    if (size != side) std::fill(tile.begin(), tile.end(), blank);
    Box{{0, 0}, size - Cell{1, 1}}.for_each_cell([&](Cell at) {
      const T value = read_stored<T>(address_of(grid, first + at));
      tile[at.row * side.col + at.col] = static_cast<double>(value) < infinity ? value : blank;
    });
    is_well =
        gdal->GDALWriteBlock(band, place.col, place.row, tile.data()) == 0 && !gdal.has_failed();
  });
  return is_well;
}

bool write_dataset(const Session& gdal, const std::string& path, const GridView& grid,
                   const GridLabels& labels, std::vector<std::string> options) {
  options.insert(options.end(),
                 {"TILED=YES", "BLOCKXSIZE=" + std::to_string(tile_side_for(grid.cols())),
                  "BLOCKYSIZE=" + std::to_string(tile_side_for(grid.rows()))});
  gdal::Owned dataset = create_dataset(gdal, "GTiff", path, grid.rows(), grid.cols(),
                                       type_of(gdal, grid.type()), std::move(options));
  if (!dataset) return false;
  if (labels.georeference) place(gdal, dataset.get(), *labels.georeference);
  const gdal::Handle band = gdal->GDALGetRasterBand(dataset.get(), 1);
  if (labels.nodata) gdal->GDALSetRasterNoDataValue(band, *labels.nodata);
  if (!labels.unit.empty()) gdal->GDALSetRasterUnitType(band, labels.unit.c_str());
  const bool is_written = with_stored_type(grid.type(), [&]<typename T>(std::type_identity<T>) {
    const T otherwise = std::numeric_limits<T>::infinity();
    return write_tiles(gdal, band, grid,
                       labels.nodata ? static_cast<T>(*labels.nodata) : otherwise);
  });
  dataset.reset();
  return is_written && !gdal.has_failed();
}

}  // namespace

void write_geotiff(Output& output, const GridView& grid, const GridLabels& labels,
                   bool compressed) {
  const Session gdal(gdal::require(output.name(), "writing a GeoTIFF"));
  const gdal::Setting no_sidecar(*gdal, "GDAL_PAM_ENABLED", "NO");
  bool is_written = false;
  if (compressed) {
    // Its index comes first and is known last, so it is put together in memory.
    const gdal::MemoryFolder folder(*gdal);
    const std::string predictor = grid.type() >= CostType::f32 ? "PREDICTOR=3" : "PREDICTOR=1";
    is_written = write_dataset(gdal, folder.path_of("grid.tif"), grid, labels,
                               {"COMPRESS=DEFLATE", "ZLEVEL=2", predictor, "BIGTIFF=IF_SAFER"});
    if (is_written) output.write(folder.bytes_of("grid.tif"));
  } else {
    BorrowedStream stream(gdal, output);
    is_written = write_dataset(gdal, "/vsistdout/", grid, labels,
                               {"STREAMABLE_OUTPUT=YES", "BIGTIFF=IF_NEEDED"});
    if (stream.failure) std::rethrow_exception(stream.failure);
  }
  if (!is_written) throw Failure(output.name(), gdal.last_error("GDAL cannot write it"));
}

// A trial shows what GDAL would put beside the file.
std::string tiff_sidecar_for(const std::string& file, const std::string& system) {
  const Session gdal(gdal::require(file, "writing a GeoTIFF"));
  const gdal::Setting with_sidecar(*gdal, "GDAL_PAM_ENABLED", "YES");
  const gdal::MemoryFolder folder(*gdal);
  gdal::Owned trial =
      create_dataset(gdal, "GTiff", folder.path_of("trial.tif"), 1, 1, gdal::byte_type);
  if (!trial) throw Failure(file, gdal.last_error("GDAL cannot start it"));
  if (const gdal::Owned known = system_from(gdal, system))
    gdal->GDALSetSpatialRef(trial.get(), known.get());
  trial.reset();
  return std::string(folder.bytes_of("trial.tif.aux.xml"));
}

}  // namespace lowroad

#include "io/gdal/grid_dataset.hpp"

#include "base/failure.hpp"
#include "graph/stored.hpp"
#include "io/gdal/tiff.hpp"
#include "platform/files/paths.hpp"
#include "platform/files/streams.hpp"
#include "platform/files/workspace.hpp"

namespace lowroad::gdal {
namespace {

void write_scratch_tiff(int file, const std::string& folder, const TiffTiles& tiles) {
  const auto write = [&](std::string_view bytes) {
    if (!write_all(file, bytes)) throw system_failure(folder, "cannot keep a scratch file there");
  };
  const std::vector<std::size_t> sizes(tiles.count(), tiles.bytes_each());
  write(geotiff_header(folder, tiles, {}, false).with_tiles(sizes).value());
  std::string bytes;
  for (std::size_t tile = 0; tile < tiles.count(); ++tile) {
    tiles.read(tile, bytes);
    write(bytes);
  }
}

}  // namespace

GridDataset::GridDataset(const Session& gdal, const GridView& grid, const Context& context,
                         std::optional<double> nodata) {
  if (is_on_disk(grid)) {
    const std::string& folder = context.workspace->scratch_folder();
    Draft& file = file_.emplace(joined(folder, "grid.tif"), folder);
    write_scratch_tiff(file.descriptor(), folder, TiffTiles(grid, nodata));
    constexpr unsigned for_update = 1;
    dataset_ = open_dataset(gdal, file.path(), as_raster | for_update);
    if (!dataset_) {
      throw Failure(folder,
                    "cannot keep a scratch file there: " + gdal.last_error("GDAL gives no cause"));
    }
  } else {
    dataset_ = dataset_over(gdal, grid);
  }
  band_ = gdal->GDALGetRasterBand(dataset_.get(), 1);
  if (nodata) gdal->GDALSetRasterNoDataValue(band_, *nodata);
}

}  // namespace lowroad::gdal

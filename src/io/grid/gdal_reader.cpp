#include <algorithm>
#include <cmath>
#include <filesystem>

#include "base/failure.hpp"
#include "graph/stored.hpp"
#include "graph/walls.hpp"
#include "io/common/grid_builder.hpp"
#include "io/common/grid_file.hpp"
#include "io/geo/gdal_loader.hpp"
#include "io/grid/readers.hpp"
#include "platform/pages.hpp"

namespace lowroad {
namespace {

class Raster {
 public:
  Raster(const LowroadGdal& gdal, const std::string& file) : gdal_(gdal), file_(file) {}
  Raster(const Raster&) = delete;
  Raster& operator=(const Raster&) = delete;
  ~Raster() { gdal_.close(&about_); }

  GridFile read(Input& input, const ReadOptions& options, std::string_view what) {
    open(input, options, what);
    GridFile grid{read_cells(), about_.driver};
    if (about_.has_nodata) grid.nodata = about_.nodata;
    if (about_.has_nodata && !std::isnan(about_.nodata)) grid.stored.wall_value = about_.nodata;
    if (about_.has_mask) grid.stored = masked(grid.stored);
    grid.scale = about_.scale;
    grid.offset = about_.offset;
    if (!std::isfinite(grid.scale + grid.offset))
      throw Failure(file_, "its scale or offset is not finite");
    grid.georeference = georeference();
    for (const char* const* file = about_.files; file != nullptr && *file != nullptr; ++file) {
      grid.companions.emplace_back(*file);
    }
    if (options.band == 0 && about_.bands > 1) {
      grid.notes.push_back("read the first of " + counted(about_.bands, "band") + "; see " +
                           options.caller.option("band"));
    }
    return grid;
  }

 private:
  void open(Input& input, const ReadOptions& options, std::string_view what) {
    // A full path, since GDAL takes names such as "PG:x" for connections.
    const bool by_name = input.is_named_file() || std::filesystem::is_directory(file_);
    const std::string path = by_name ? std::filesystem::absolute(file_) : "";
    if (!by_name) bytes_ = input.rest();
    const char* const cause =
        gdal_.open(by_name ? path.c_str() : nullptr, bytes_.view.data(), bytes_.view.size(),
                   std::max(options.band, 1), options.caller.option("band").c_str(), &about_);
    if (cause != nullptr) throw Failure(file_, "this is " + std::string(what) + ", and " + cause);
    require_shape(file_, about_.rows, about_.cols);
  }

  void read_rows(bool mask, int top, int rows, void* cells) const {
    if (const char* const cause = gdal_.read(&about_, mask, top, rows, cells)) {
      throw Failure(file_, std::string("it is cut short or corrupt: ") + cause);
    }
  }

  [[nodiscard]] StoredGrid read_cells() const {
    const auto type = static_cast<CostType>(about_.type);
    const auto step = static_cast<std::ptrdiff_t>(size_of(type));
    const auto bytes = static_cast<std::size_t>(step * about_.cols * about_.rows);
    require_memory(file_, "the grid", bytes);
    const auto cells = std::make_shared<Pages<std::byte>>(bytes);
    // The last row first: it is the one that a file cut short lacks.
    read_rows(false, about_.rows - 1, 1, cells->data());
    read_rows(false, 0, about_.rows, cells->data());
    return {{cells->data(), type, about_.rows, about_.cols, step * about_.cols, step}, cells};
  }

  [[nodiscard]] StoredGrid masked(const StoredGrid& stored) const {
    std::vector<ValueRange> nodata;
    if (stored.wall_value) nodata.push_back({*stored.wall_value, *stored.wall_value});
    const Walls walls(stored.view.type(), nodata);
    std::vector<std::uint8_t> valid(static_cast<std::size_t>(about_.cols));
    GridBuilder cells(file_);
    each_value(stored.view, [&](Cell cell, auto value) {
      if (cell.col == 0) read_rows(true, cell.row, 1, valid.data());
      cells.add(valid[cell.col] != 0 ? walls.cost_of(static_cast<double>(value)) : infinity);
    });
    return cells.finish(about_.rows, about_.cols);
  }

  [[nodiscard]] std::optional<Georeference> georeference() const {
    if (!about_.has_transform) return std::nullopt;
    Georeference place{{}, about_.system, about_.in_degrees};
    std::copy_n(about_.transform, place.transform.size(), place.transform.begin());
    if (!place.is_usable()) throw Failure(file_, "its geotransform gives the cells no area");
    return place;
  }

  const LowroadGdal& gdal_;
  const std::string& file_;
  Bytes bytes_;
  LowroadRaster about_{};
};

}  // namespace

GridFile read_with_gdal(Input& input, const ReadOptions& options, std::string_view what) {
  const std::string need = "this is " + std::string(what) + "; reading it";
  return Raster(require_gdal(input.name(), need), input.name()).read(input, options, what);
}

}  // namespace lowroad

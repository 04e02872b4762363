#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/common/grid_file.hpp"
#include "io/geo/plugin_interface.hpp"
#include "platform/files/input.hpp"

namespace lowroad {

/// A raster that is read through the plug-in. Messages call it `file`.
class GdalRaster {
 public:
  /// If there is no plug-in, it throws a message that starts with `need`.
  GdalRaster(std::string file, const std::string& need);
  GdalRaster(const GdalRaster&) = delete;
  GdalRaster& operator=(const GdalRaster&) = delete;
  ~GdalRaster() { gdal_.close(&about_); }

  // Each returns whether a driver claims the file, even one that is broken.
  bool open(const std::string& path);
  bool open(Bytes bytes);
  /// Such as "GTiff"; empty unless it opened well.
  [[nodiscard]] std::string_view driver() const;
  [[nodiscard]] bool uses(const std::string& path) const;

  /// `what` says what the file seems to be, for when it cannot be read.
  GridFile read(const ReadOptions& options, std::string_view what);

  /// What the `.aux.xml` beside `path` says.
  const LowroadRaster& open_sidecar_of(const std::string& path);

 private:
  bool reopen();
  [[nodiscard]] std::string layer_list() const;
  void choose(const ReadOptions& options);
  void add_doubts(const ReadOptions& options, GridFile& grid) const;
  void read_rows(bool mask, int top, int rows, void* cells) const;
  [[nodiscard]] StoredGrid read_cells() const;
  [[nodiscard]] StoredGrid masked(const StoredGrid& stored) const;

  std::string file_;
  const LowroadGdal& gdal_;
  std::string path_;
  Bytes bytes_;
  LowroadSource source_{nullptr, nullptr, 0, 0, "", 1, false};
  LowroadRaster about_{};
  std::vector<std::string> layers_;
  std::string fault_;
};

void take_scale(const std::string& file, const LowroadRaster& about, GridFile& grid);
std::optional<Georeference> georeference_of(const std::string& file, const LowroadRaster& about);

}  // namespace lowroad

#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/failure.hpp"
#include "io/common/grid_file.hpp"
#include "io/gdal/systems.hpp"
#include "io/geo/systems.hpp"
#include "io/write/grid_writers.hpp"
#include "platform/files/output.hpp"
#include "render/image.hpp"

namespace lowroad::job {

/// The names for `--format`, which are also the endings of files.
inline std::vector<std::string> grid_formats() {
  return {"text", "csv", "npy", "asc", "tif", "png"};
}

/// Where a grid of results goes, in one of `grid_formats`.
class GridOutput {
 public:
  /// Throws at once if the file cannot be written.
  GridOutput(Outputs& outputs, const std::string& path, std::string format, const Caller& caller)
      : outputs_(outputs),
        output_(outputs.open(path)),
        format_(std::move(format)),
        caller_(caller) {
    if (format_ == "tif") gdal::require(output_.name(), "writing a GeoTIFF");
  }

  /// Gives the result the georeferencing of `source`. Throws if the format cannot hold it.
  void place_like(const GridFile& source) {
    georeference_ = source.georeference;
    const bool has_sidecar =
        format_ == "tif" && georeference_ && write_tiff_sidecar(georeference_->system);
    if (output_.is_file() && (format_ == "asc" || format_ == "tif")) {
      if (!has_sidecar) note_if_left_over(output_.name() + ".aux.xml");
      for (const char* const ending : {".ovr", ".msk"}) note_if_left_over(output_.name() + ending);
      if (format_ == "asc" && (!georeference_ || georeference_->system.empty())) {
        note_if_left_over(std::filesystem::path(output_.name()).replace_extension(".prj"));
      }
    }
    if (format_ != "asc" || !georeference_) return;
    require_esri_ascii_holds(output_.name(), *georeference_);
    if (output_.is_file() && !georeference_->system.empty())
      write_prj(source, georeference_->system);
  }

  /// `nodata` stands for unreachable cells in the formats that need it. `picture` is for PNG.
  void write(const GridView& grid, std::optional<double> nodata,
             const std::function<Image()>& picture) {
    if (format_ == "npy") return write_npy(output_, grid);
    if (format_ == "asc") return write_esri_ascii(output_, grid, {georeference_, nodata});
    if (format_ == "tif") return write_geotiff(output_, grid, {georeference_, nodata});
    if (format_ == "png") return write_png(output_, picture());
    write_text_grid(output_, grid, format_ == "csv" ? ',' : ' ');
  }

 private:
  // It may be the user's own work, so it is not removed.
  void note_if_left_over(const std::filesystem::path& sidecar) const {
    if (std::error_code ignored; std::filesystem::exists(sidecar, ignored)) {
      caller_.note(sidecar.string() +
                   " is left from before, and GIS programs will apply it to the new file");
    }
  }
  /// Returns whether the system needs one.
  bool write_tiff_sidecar(const std::string& system) {
    const std::string xml = system.empty() ? "" : tiff_sidecar_for(output_.name(), system);
    if (xml.empty()) return false;
    const std::string path = output_.name() + ".aux.xml";
    if (output_.is_file()) outputs_.open(path).write(xml);
    caller_.note(output_.name() + ": a GeoTIFF's keys cannot hold this coordinate system, so " +
                 (output_.is_file()
                      ? "it is in " + path + "; keep the two together"
                      : "it is left out; write to a file with " + caller_.option("output")));
    return true;
  }
  void write_prj(const GridFile& source, const std::string& system) {
    const std::filesystem::path path =
        std::filesystem::path(output_.name()).replace_extension(".prj");
    const auto is_same_file = [&](const std::string& companion) {
      std::error_code ignored;
      return std::filesystem::equivalent(companion, path, ignored);
    };
    if (std::ranges::any_of(source.companions, is_same_file)) return;  // It already says the same.
    std::string text = system;
    const auto is_prj = [](const std::string& companion) { return ending_of(companion) == ".prj"; };
    if (std::ranges::none_of(source.companions, is_prj) &&
        (system != wgs84 || gdal::find() != nullptr)) {
      text = to_prj(gdal::require(path.string(), "describing the coordinate system"), system);
      if (text.empty())
        throw Failure(output_.name(),
                      "a .prj file cannot describe the coordinate system; write .tif");
    }
    outputs_.open(path).write(text);
  }

  Outputs& outputs_;
  Output& output_;
  std::string format_;
  const Caller& caller_;
  std::optional<Georeference> georeference_;
};

}  // namespace lowroad::job

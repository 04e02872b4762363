#include "grid_output.hpp"

#include <algorithm>
#include <filesystem>

#include "command.hpp"
#include "common_flags.hpp"
#include "io/failure.hpp"
#include "io/gdal_loader.hpp"
#include "io/grid_writers.hpp"
#include "io/png_writer.hpp"

namespace lowroad::cli {
namespace {

// It may be the user's own work, so it is not removed.
void note_if_left_over(const std::filesystem::path& sidecar) {
  if (std::error_code ignored; std::filesystem::exists(sidecar, ignored)) {
    report("note: " + sidecar.string() +
           " is left from before, and GIS programs will apply it to the new file");
  }
}

}  // namespace

std::vector<std::string> grid_formats() { return {"text", "csv", "npy", "asc", "tif", "png"}; }

std::string grid_format_of(const std::string& path) {
  return format_by_ending(path, grid_formats());
}

GridOutput::GridOutput(Outputs& outputs, const std::string& path, std::string format)
    : outputs_(outputs), output_(outputs.open(path)), format_(std::move(format)) {
  if (format_ == "tif") require_gdal(output_.name(), "writing a GeoTIFF");
}

void GridOutput::place_like(const GridFile& source) {
  georeference_ = source.georeference;
  if (output_.is_file() && (format_ == "asc" || format_ == "tif")) {
    for (const char* const ending : {".aux.xml", ".ovr", ".msk"})
      note_if_left_over(output_.name() + ending);
    if (format_ == "asc" && (!georeference_ || georeference_->system.empty())) {
      note_if_left_over(std::filesystem::path(output_.name()).replace_extension(".prj"));
    }
  }
  if (format_ != "asc" || !georeference_) return;
  require_esri_ascii_holds(output_.name(), *georeference_);
  if (output_.is_file() && !georeference_->system.empty()) write_prj(source, georeference_->system);
}

void GridOutput::write_prj(const GridFile& source, const std::string& system) {
  const std::filesystem::path path =
      std::filesystem::path(output_.name()).replace_extension(".prj");
  const auto is_same_file = [&](const std::string& companion) {
    std::error_code ignored;
    return std::filesystem::equivalent(companion, path, ignored);
  };
  if (std::ranges::any_of(source.companions, is_same_file)) return;  // It already says the same.
  const char* text = system.c_str();
  const auto is_prj = [](const std::string& companion) { return ending_of(companion) == ".prj"; };
  if (std::ranges::none_of(source.companions, is_prj)) {
    const LowroadGdal& gdal = require_gdal(path.string(), "describing the coordinate system");
    if (const char* const cause = gdal.to_prj(system.c_str(), &text)) {
      throw Failure(output_.name(), std::string(cause) + "; write .tif");
    }
  }
  outputs_.open(path).write(text);
}

void GridOutput::write(const GridView& grid, std::optional<double> nodata,
                       const std::function<Image()>& picture) {
  if (format_ == "npy") return write_npy(output_, grid);
  if (format_ == "asc") return write_esri_ascii(output_, grid, {georeference_, nodata});
  if (format_ == "tif") return write_geotiff(output_, grid, {georeference_, nodata});
  if (format_ == "png") return write_png(output_, picture());
  write_text_grid(output_, grid, format_ == "csv" ? ',' : ' ');
}

}  // namespace lowroad::cli

#include "job/results/grid_output.hpp"

#include "graph/grid.hpp"
#include "io/gdal/systems.hpp"
#include "io/geo/systems.hpp"
#include "io/write/grid_writers.hpp"
#include "job/results/sidecars.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {

GridOutput::GridOutput(Outputs& outputs, const std::string& path, std::string format,
                       const Caller& caller, bool is_compressed)
    : outputs_(outputs),
      output_(outputs.open(path)),
      format_(std::move(format)),
      caller_(caller),
      is_compressed_(is_compressed) {
  if (format_ == "tif") gdal::require(output_.name(), "writing a GeoTIFF");
}

void GridOutput::place_like(const GridFile& source) {
  georeference_ = source.georeference;
  const bool has_sidecar =
      format_ == "tif" && georeference_ && write_tiff_sidecar(georeference_->system);
  if (output_.is_file() && (format_ == "asc" || format_ == "tif")) {
    if (!has_sidecar) note_if_left_over(name() + ".aux.xml", caller_);
    for (const char* const ending : {".ovr", ".msk"}) note_if_left_over(name() + ending, caller_);
    if (format_ == "asc" && (!georeference_ || georeference_->system.empty()))
      note_if_left_over(with_ending(name(), ".prj"), caller_);
  }
  if (format_ != "asc" || !georeference_) return;
  require_esri_ascii_holds(name(), *georeference_);
  if (output_.is_file() && !georeference_->system.empty()) write_prj(source, georeference_->system);
}

void GridOutput::write(const ResultGrid& grid) {
  const GridLabels labels{georeference_, grid.nodata, grid.unit};
  if (format_ == "npy") return write_npy(output_, grid.values, caller_);
  if (format_ == "asc") return write_esri_ascii(output_, grid.values, labels, caller_.threads);
  if (format_ == "tif") return write_geotiff(output_, grid.values, labels, is_compressed_, caller_);
  if (format_ == "png") return write_png(output_, grid.picture(), caller_.threads);
  write_text_grid(output_, grid.values, format_ == "csv" ? ',' : ' ', caller_.threads);
}

DiskNeed GridOutput::least_disk(const GridView& shape, std::size_t bytes_a_cell) const {
  if (!output_.is_file() || is_picture() || (format_ == "tif" && is_compressed_)) return {};
  const bool is_text = format_ != "tif" && format_ != "npy";
  return {output_.folder(), cell_count(shape) * (is_text ? 2 : bytes_a_cell)};
}

bool GridOutput::write_tiff_sidecar(const std::string& system) {
  const std::string xml = system.empty() ? "" : tiff_sidecar_for(name(), system);
  if (xml.empty()) return false;
  const std::string path = name() + ".aux.xml";
  if (output_.is_file()) outputs_.open(path).write(xml);
  caller_.note(name() + ": a GeoTIFF's keys cannot hold this coordinate system, so " +
               (output_.is_file()
                    ? "it is in " + path + "; keep the two together"
                    : "it is left out; write to a file with " + caller_.option("output")));
  return true;
}

void GridOutput::write_prj(const GridFile& source, const std::string& system) {
  const std::string path = with_ending(name(), ".prj");
  if (is_companion(path, source)) return;
  std::string text = system;
  const auto is_prj = [](const std::string& companion) { return ending_of(companion) == ".prj"; };
  if (std::ranges::none_of(source.companions, is_prj) &&
      (system != wgs84 || gdal::find() != nullptr)) {
    text = to_prj(gdal::require(path, "describing the coordinate system"), system);
    if (text.empty())
      throw Failure(name(), "a .prj file cannot describe the coordinate system; write .tif");
  }
  outputs_.open(path).write(text);
}

}  // namespace lowroad::job

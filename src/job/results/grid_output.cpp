#include "job/results/grid_output.hpp"

#include <algorithm>

#include "graph/grid.hpp"
#include "io/gdal/systems.hpp"
#include "io/geo/systems.hpp"
#include "job/results/sidecars.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {

GridOutput::GridOutput(Outputs& outputs, const std::string& path, std::string format,
                       const Context& context, bool is_compressed)
    : outputs_(outputs),
      output_(outputs.open(path)),
      format_(std::move(format)),
      context_(context),
      is_compressed_(is_compressed) {
  if (format_ == "tif") gdal::require(output_.name(), "writing a GeoTIFF");
}

void GridOutput::place_like(const GridFile& source) {
  georeference_ = source.georeference;
  const auto is_prj = [](const std::string& companion) { return ending_of(companion) == ".prj"; };
  replace_sidecars(std::ranges::any_of(source.companions, is_prj));
}

void GridOutput::replace_sidecars(bool is_from_prj) {
  discard_sidecars(outputs_, output_, format_);
  const std::string system = georeference_.value_or(Georeference()).system;
  if (format_ == "tif" && !system.empty()) write_tiff_sidecar(system);
  if (format_ != "asc") return;
  if (georeference_) require_esri_ascii_holds(name(), *georeference_);
  if (claim_prj(outputs_, output_, system) && !system.empty()) write_prj(system, is_from_prj);
}

void GridOutput::write(const ResultGrid& grid) {
  const GridLabels labels{georeference_, grid.nodata, grid.unit};
  if (format_ == "npy") return write_npy(output_, grid.values, context_.threads);
  if (format_ == "asc") return write_esri_ascii(output_, grid.values, labels, context_.threads);
  if (format_ == "tif")
    return write_geotiff(output_, grid.values, labels, is_compressed_, context_.threads,
                         grid.afterwards);
  if (format_ == "png") return write_png(output_, grid.picture(), context_.threads);
  write_text_grid(output_, grid.values, format_ == "csv" ? ',' : ' ', context_.threads);
}

DiskNeed GridOutput::least_disk(const GridView& shape, std::size_t bytes_a_cell) const {
  if (!output_.is_file() || is_picture() || (format_ == "tif" && is_compressed_)) return {};
  const bool is_text = format_ != "tif" && format_ != "npy";
  return {output_.folder(), cell_count(shape) * (is_text ? 2 : bytes_a_cell)};
}

void GridOutput::write_tiff_sidecar(const std::string& system) {
  const std::string xml = tiff_sidecar_for(name(), system);
  if (xml.empty()) return;
  const std::string cause = "a GeoTIFF's keys cannot hold this coordinate system, so ";
  if (!output_.is_file()) {
    throw Failure(name(), cause + "it needs a second file; write to a file with " +
                              context_.option("output"));
  }
  const std::string path = name() + ".aux.xml";
  outputs_.open(path).write(xml);
  context_.note(name() + ": " + cause + "it is in " + path + "; keep the two together");
}

void GridOutput::write_prj(const std::string& system, bool is_from_prj) {
  const std::string path = with_ending(name(), ".prj");
  if (outputs_.is_output(path)) return;
  std::string text = system;
  if (!is_from_prj && (system != wgs84 || gdal::find() != nullptr)) {
    text = to_prj(gdal::require(path, "describing the coordinate system"), system);
    if (text.empty())
      throw Failure(name(), "a .prj file cannot describe the coordinate system; write .tif");
  }
  outputs_.open(path).write(text);
}

}  // namespace lowroad::job

#include <cpl_string.h>

#include <algorithm>
#include <array>
#include <memory>

#include "io/geo/plugin/parts.hpp"

namespace lowroad::gdal {

bool import_system(const char* text, OGRSpatialReference& system) {
  system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  if (*text == '\0') return false;
  CPLStringList lines(CSLTokenizeString2(text, "\r\n", 0));
  const bool known = system.importFromWkt(text) == OGRERR_NONE ||
                     system.importFromESRI(lines.List()) == OGRERR_NONE;
  CPLErrorReset();
  return known;
}

const char* to_degrees(const char* system, std::size_t count, double* x, double* y) {
  OGRSpatialReference source;
  OGRSpatialReference world;
  if (!import_system(system, source)) return "GDAL does not know its coordinate system";
  import_system(SRS_WKT_WGS84_LAT_LONG, world);
  const std::unique_ptr<OGRCoordinateTransformation> change(
      OGRCreateCoordinateTransformation(&source, &world));
  if (!change) return "its coordinate system is not tied to the Earth";
  std::array<int, 4096> done{};
  for (std::size_t first = 0; first < count; first += done.size()) {
    const auto size = static_cast<int>(std::min(done.size(), count - first));
    change->Transform(size, x + first, y + first, nullptr, done.data());
    if (std::count(done.begin(), done.begin() + size, 0) > 0) {
      return "the route leaves the area that its coordinate system covers";
    }
  }
  return nullptr;
}

const char* to_prj(const char* system, const char** prj) {
  OGRSpatialReference known;
  char* text = nullptr;
  const std::array<const char*, 2> options{"FORMAT=WKT1_ESRI", nullptr};
  const bool done =
      import_system(system, known) && known.exportToWkt(&text, options.data()) == OGRERR_NONE;
  if (done) *prj = kept(text);
  CPLFree(text);
  return done ? nullptr : "a .prj file cannot describe the coordinate system";
}

bool same_system(const char* a, const char* b) {
  // Through Esri's form, which drops the names and axis orders in which equal systems differ.
  std::array<OGRSpatialReference, 2> systems;
  for (std::size_t index = 0; index < systems.size(); ++index) {
    const char* prj = nullptr;
    if (to_prj(index == 0 ? a : b, &prj) != nullptr || !import_system(prj, systems[index]))
      return true;
  }
  return systems[0].IsSame(&systems[1]) != 0;
}

}  // namespace lowroad::gdal

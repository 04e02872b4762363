#include <cpl_string.h>

#include <algorithm>
#include <array>
#include <cmath>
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

void place(GDALDataset& dataset, const double* transform, const char* system) {
  if (transform != nullptr) {
    std::array<double, 6> terms{};
    std::copy_n(transform, terms.size(), terms.begin());
    dataset.SetGeoTransform(terms.data());
  }
  if (OGRSpatialReference known; import_system(system, known)) dataset.SetSpatialRef(&known);
}

const char* carry(const char* from, const char* to, std::size_t count, double* x, double* y) {
  OGRSpatialReference source;
  OGRSpatialReference target;
  if (!import_system(from, source) || (!import_system(to, target) && *to != '\0'))
    return "GDAL does not know its coordinate system";
  if (*to == '\0') {
    target.CopyGeogCSFrom(&source);
    target.SetAngularUnits(SRS_UA_DEGREE, CPLAtof(SRS_UA_DEGREE_CONV));
  }
  target.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  const std::unique_ptr<OGRCoordinateTransformation> change(
      OGRCreateCoordinateTransformation(&source, &target));
  if (!change) return "its coordinate system is not tied to the Earth";
  std::array<int, 4096> done{};
  for (std::size_t first = 0; first < count; first += done.size()) {
    const auto size = static_cast<int>(std::min(done.size(), count - first));
    change->Transform(size, x + first, y + first, nullptr, done.data());
    for (int at = 0; at < size; ++at) {
      if (done[at] == 0) x[first + at] = y[first + at] = HUGE_VAL;
    }
  }
  return nullptr;
}

const char* describe_system(const char* text, bool is_name, LowroadSystem* system) {
  OGRSpatialReference known;
  if (is_name ? known.SetFromUserInput(text) != OGRERR_NONE : !import_system(text, known))
    return "GDAL does not know that coordinate system";
  const bool in_degrees = known.IsGeographic() != 0;
  const bool is_projected = known.IsProjected() != 0;
  if (!in_degrees && !is_projected && known.IsLocal() == 0) return "that is not a system for maps";
  char* wkt = nullptr;
  if (known.exportToWkt(&wkt) != OGRERR_NONE) {
    CPLFree(wkt);
    known.exportToWkt(&wkt, std::array<const char*, 2>{"FORMAT=WKT2", nullptr}.data());
  }
  *system = {kept(wkt != nullptr ? wkt : ""),
             in_degrees,
             is_projected,
             in_degrees ? known.GetAngularUnits() : known.GetLinearUnits(),
             known.GetSemiMajor(),
             known.GetInvFlattening()};
  CPLFree(wkt);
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

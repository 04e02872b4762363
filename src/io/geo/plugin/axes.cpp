#include <algorithm>
#include <string>

#include "io/geo/plugin/parts.hpp"

namespace lowroad::gdal {
namespace {

// NetCDF's conventions allow degrees_east, degree_E, degreesE and the like.
bool runs_in_degrees(const GDALDimension& axis, const std::string& direction) {
  const auto values = axis.GetIndexingVariable();
  std::string unit = CPLString(values ? values->GetUnit() : "").tolower();
  std::erase(unit, '_');
  if (!unit.starts_with("degree")) return false;
  unit.erase(0, unit.find_first_not_of('s', 6));
  return unit == direction || unit == direction.substr(0, 1);
}

}  // namespace

// As a raster, GDAL tells neither which axis is which nor, without a system, their units.
Axes netcdf_axes(GDALRasterBand& band, const std::string& path) {
  const char* const variable = band.GetMetadataItem("NETCDF_VARNAME");
  if (variable == nullptr || !EQUAL(band.GetDataset()->GetDriverName(), "netCDF")) return {};
  const GDALDatasetUniquePtr file(GDALDataset::Open(path.c_str(), GDAL_OF_MULTIDIM_RASTER));
  const auto root = file ? file->GetRootGroup() : nullptr;
  const std::string address = band.GetDataset()->GetDescription();
  const std::size_t in_group = address.rfind("\":/");
  const std::string name = in_group != std::string::npos ? address.substr(in_group + 2) : variable;
  const auto array = root ? root->ResolveMDArray(name, "/") : nullptr;
  CPLErrorReset();
  if (!array || array->GetDimensionCount() < 2) return {};
  const auto last = array->GetDimensions().rbegin();
  if (runs_in_degrees(*last[0], "east") && runs_in_degrees(*last[1], "north")) return Axes::lon_lat;
  if (runs_in_degrees(*last[0], "north") && runs_in_degrees(*last[1], "east")) return Axes::lat_lon;
  return {};
}

}  // namespace lowroad::gdal

#include <algorithm>
#include <string>

#include "base/strings.hpp"
#include "io/gdal/checks.hpp"

namespace lowroad::gdal {
namespace {

// NetCDF's conventions allow degrees_east, degree_E, degreesE and the like.
bool runs_in_degrees(const Session& gdal, Handle axis, const std::string& direction) {
  const Owned values(gdal->GDALDimensionGetIndexingVariable(axis), {gdal->GDALMDArrayRelease});
  std::string unit = values ? gdal->GDALMDArrayGetUnit(values.get()) : "";
  std::ranges::transform(unit, unit.begin(), lower);
  std::erase(unit, '_');
  if (!unit.starts_with("degree")) return false;
  unit.erase(0, unit.find_first_not_of('s', 6));
  return unit == direction || unit == direction.substr(0, 1);
}

}  // namespace

// As a raster, GDAL tells neither which axis is which nor, without a system, their units.
Axes netcdf_axes(const Session& gdal, Handle dataset, Handle band, const std::string& path) {
  const Text variable = gdal->GDALGetMetadataItem(band, "NETCDF_VARNAME", nullptr);
  if (variable == nullptr || driver_of(gdal, dataset) != "netCDF") return {};
  const Owned file = open_dataset(gdal, path, as_arrays);
  const Owned root(file ? gdal->GDALDatasetGetRootGroup(file.get()) : nullptr,
                   {gdal->GDALGroupRelease});
  const std::string address = gdal->GDALGetDescription(dataset);
  const std::size_t in_group = address.rfind("\":/");
  const std::string name = in_group != std::string::npos ? address.substr(in_group + 2) : variable;
  const Owned array(
      root ? gdal->GDALGroupResolveMDArray(root.get(), name.c_str(), "/", nullptr) : nullptr,
      {gdal->GDALMDArrayRelease});
  gdal->CPLErrorReset();
  if (!array) return {};
  std::size_t count = 0;
  Handle* const axes = gdal->GDALMDArrayGetDimensions(array.get(), &count);
  const auto run = [&](const char* along, const char* down) {
    return count >= 2 && runs_in_degrees(gdal, axes[count - 1], along) &&
           runs_in_degrees(gdal, axes[count - 2], down);
  };
  const Axes found = run("east", "north")   ? Axes::lon_lat
                     : run("north", "east") ? Axes::lat_lon
                                            : Axes::other;
  gdal->GDALReleaseDimensions(axes, count);
  return found;
}

}  // namespace lowroad::gdal

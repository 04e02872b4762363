#include <algorithm>
#include <cmath>
#include <string>

#include "base/strings.hpp"
#include "io/gdal/checks.hpp"

namespace lowroad::gdal {
namespace {

struct Axis {
  std::string name, unit;
  /// Empty if it has no coordinates.
  std::vector<double> centres;

  // NetCDF's conventions allow degrees_east, degree_E, degreesE and the like.
  [[nodiscard]] bool runs_in_degrees(std::string_view direction) const {
    std::string plain = unit;
    std::erase(plain, '_');
    if (!same_word(plain.substr(0, 6), "degree")) return false;
    plain.erase(0, plain.find_first_not_of("sS", 6));
    return is_one_of(plain, {direction, direction.substr(0, 1)});
  }
  [[nodiscard]] bool is_longitude() const {
    return runs_in_degrees("east") || (!centres.empty() && is_one_of(name, {"lon", "longitude"}));
  }
  [[nodiscard]] bool is_latitude() const {
    return runs_in_degrees("north") || (!centres.empty() && is_one_of(name, {"lat", "latitude"}));
  }

  /// 0 for a single cell.
  [[nodiscard]] double step() const {
    return (centres.back() - centres.front()) /
           static_cast<double>(std::max<std::size_t>(centres.size() - 1, 1));
  }
  [[nodiscard]] bool is_even() const {
    for (std::size_t at = 0; at < centres.size(); ++at) {
      // They may have been stored as floats.
      const double slack = std::max(std::abs(step()) / 100, std::abs(centres[at]) * 0x1p-22);
      if (!(std::abs(centres[0] + step() * static_cast<double>(at) - centres[at]) <= slack))
        return false;
    }
    return centres.size() == 1 || step() != 0;
  }
  [[nodiscard]] bool only_counts() const {
    return centres.front() == 0 && (centres.size() == 1 || step() == 1);
  }
};

Axis axis_of(const Session& gdal, Handle dimension) {
  Axis axis{gdal->GDALDimensionGetName(dimension), "", {}};
  const Owned values(gdal->GDALDimensionGetIndexingVariable(dimension), {gdal->GDALMDArrayRelease});
  if (!values || gdal->GDALMDArrayGetDimensionCount(values.get()) != 1) return axis;
  axis.unit = gdal->GDALMDArrayGetUnit(values.get());
  const auto count = static_cast<std::size_t>(gdal->GDALMDArrayGetTotalElementsCount(values.get()));
  axis.centres.resize(count);
  const Owned doubles(gdal->GDALExtendedDataTypeCreate(type_of(gdal, CostType::f64)),
                      {gdal->GDALExtendedDataTypeRelease});
  const std::uint64_t first = 0;
  if (gdal->GDALMDArrayRead(values.get(), &first, &count, nullptr, nullptr, doubles.get(),
                            axis.centres.data(), nullptr, 0) == 0)
    axis.centres.clear();
  gdal->CPLErrorReset();
  return axis;
}

Axes axes_of(const Axis& down, const Axis& along) {
  Axes axes;
  const bool is_lat_lon = down.is_longitude() && along.is_latitude();
  axes.is_transposed = is_lat_lon || (is_one_of(down.name, {"x", "easting"}) &&
                                      is_one_of(along.name, {"y", "northing"}));
  axes.in_degrees = is_lat_lon || (down.is_latitude() && along.is_longitude());
  axes.in_kilometres = is_one_of(along.unit, {"km", "kilometres", "kilometers"});
  if (down.centres.empty() || along.centres.empty()) return axes;
  if (!axes.in_degrees && down.only_counts() && along.only_counts()) return axes;
  axes.rises = down.step() > 0;
  axes.is_uneven = !down.is_even() || !along.is_even();
  if (axes.is_uneven || (down.step() == 0 && along.step() == 0)) return axes;
  const double width = along.step() != 0 ? along.step() : std::abs(down.step());
  const double height = std::abs(down.step() != 0 ? down.step() : width);
  const double top = std::max(down.centres.front(), down.centres.back()) + height / 2;
  axes.transform = {along.centres.front() - width / 2, width, 0, top, 0, -height};
  return axes;
}

}  // namespace

std::optional<Axes> netcdf_axes(const Session& gdal, Handle dataset, Handle band,
                                const std::string& path) {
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
  std::optional<Axes> found;
  if (count >= 2) found = axes_of(axis_of(gdal, axes[count - 2]), axis_of(gdal, axes[count - 1]));
  gdal->GDALReleaseDimensions(axes, count);
  return found;
}

}  // namespace lowroad::gdal

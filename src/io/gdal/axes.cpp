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
  axes.only_count = !axes.in_degrees && down.only_counts() && along.only_counts();
  if (axes.only_count) return axes;
  axes.rises = down.step() > 0;
  axes.is_uneven = !down.is_even() || !along.is_even();
  if (axes.is_uneven || (down.step() == 0 && along.step() == 0)) return axes;
  const double width = along.step() != 0 ? along.step() : std::abs(down.step());
  const double height = std::abs(down.step() != 0 ? down.step() : width);
  const double top = std::max(down.centres.front(), down.centres.back()) + height / 2;
  axes.transform = {along.centres.front() - width / 2, width, 0, top, 0, -height};
  return axes;
}

Owned array_named(const Session& gdal, Handle root, const std::string& name) {
  return {gdal->GDALGroupResolveMDArray(root, name.c_str(), "/", nullptr),
          {gdal->GDALMDArrayRelease}};
}

std::string attribute_of(const Session& gdal, const Owned& array, Text name) {
  const Owned attribute(array ? gdal->GDALMDArrayGetAttribute(array.get(), name) : nullptr,
                        {gdal->GDALAttributeRelease});
  const Text text = attribute ? gdal->GDALAttributeReadAsString(attribute.get()) : nullptr;
  return text != nullptr ? text : "";
}

/// By an address such as ZARR:"a.zarr":/cost:0, or else the only one that could be a raster.
Owned array_behind(const Session& gdal, Handle root, Handle dataset, Handle band) {
  const std::string address = gdal->GDALGetDescription(dataset);
  if (const std::size_t quote = address.rfind("\":/"); quote != std::string::npos) {
    const std::string name = address.substr(quote + 2);
    return array_named(gdal, root, name.substr(0, name.find(':')));
  }
  if (const Text name = gdal->GDALGetMetadataItem(band, "NETCDF_VARNAME", nullptr))
    return array_named(gdal, root, name);
  for (const std::string& name : taken_list(gdal, gdal->GDALGroupGetMDArrayNames(root, nullptr))) {
    Owned array = array_named(gdal, root, name);
    if (array && gdal->GDALMDArrayGetDimensionCount(array.get()) >= 2) return array;
  }
  return nullptr;
}

std::string mapped_system(const Session& gdal, Handle root, const Owned& array) {
  const std::string name = attribute_of(gdal, array, "grid_mapping");
  const Owned mapping = array_named(gdal, root, name.empty() ? "spatial_ref" : name);
  const std::string wkt = attribute_of(gdal, mapping, "crs_wkt");
  return wkt.empty() ? attribute_of(gdal, mapping, "spatial_ref") : wkt;
}

}  // namespace

std::optional<Axes> axes_behind(const Session& gdal, Handle dataset, Handle band,
                                const std::string& path) {
  if (!is_one_of(driver_of(gdal, dataset), {"netCDF", "Zarr"})) return std::nullopt;
  const Owned file = open_dataset(gdal, path, as_arrays);
  const Owned root(file ? gdal->GDALDatasetGetRootGroup(file.get()) : nullptr,
                   {gdal->GDALGroupRelease});
  std::optional<Axes> found;
  if (const Owned array = root ? array_behind(gdal, root.get(), dataset, band) : nullptr) {
    std::size_t count = 0;
    Handle* const axes = gdal->GDALMDArrayGetDimensions(array.get(), &count);
    if (count >= 2) found = axes_of(axis_of(gdal, axes[count - 2]), axis_of(gdal, axes[count - 1]));
    gdal->GDALReleaseDimensions(axes, count);
    if (found) found->system = mapped_system(gdal, root.get(), array);
  }
  gdal->CPLErrorReset();
  return found;
}

}  // namespace lowroad::gdal

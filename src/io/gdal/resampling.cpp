#include "io/gdal/resampling.hpp"

#include <cmath>

#include "io/gdal/objects.hpp"

namespace lowroad::gdal {

std::optional<std::string> resample(const Api& api, Surface from, Surface to) {
  const Session gdal(api);
  const auto dataset_for = [&](Surface surface) {
    Owned dataset = dataset_over(gdal, surface.cells);
    gdal->GDALSetRasterNoDataValue(gdal->GDALGetRasterBand(dataset.get(), 1), std::nan(""));
    place(gdal, dataset.get(), surface.place);
    return dataset;
  };
  const Owned source = dataset_for(from);
  const Owned target = dataset_for(to);
  // From the four nearest cells. GDAL would widen that for a coarser target, and so bend a plane.
  const Owned options(gdal->GDALCreateWarpOptions(), {gdal->GDALDestroyWarpOptions});
  char**& named = *static_cast<char***>(options.get());  // The first member of `GDALWarpOptions`.
  for (const Text scale : {"XSCALE", "YSCALE"}) named = gdal->CSLSetNameValue(named, scale, "1");
  // Each cell is placed exactly, since an eighth of a cell, as GDAL's tools allow, shows in slopes.
  constexpr double allowed_error = 0;
  constexpr int bilinear = 1;
  const int failed =
      gdal->GDALReprojectImage(source.get(), nullptr, target.get(), nullptr, bilinear, 0,
                               allowed_error, nullptr, nullptr, options.get());
  return failed != 0 ? std::optional(gdal.last_error("GDAL cannot resample it")) : std::nullopt;
}

}  // namespace lowroad::gdal

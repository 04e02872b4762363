#include "io/gdal/resampling.hpp"

#include <algorithm>
#include <cmath>

#include "io/gdal/objects.hpp"
#include "platform/backing.hpp"

namespace lowroad::gdal {
namespace {

/// The first members of `GDALWarpOptions`.
struct WarpOptionsStart {
  char** named;
  double memory;
};

}  // namespace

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
  auto& [named, memory] = *static_cast<WarpOptionsStart*>(options.get());
  // It takes 64 MB by default.
  if (backing() != nullptr)
    memory = std::clamp(static_cast<double>(backing()->room()) / 4, 1e6, 64e6);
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

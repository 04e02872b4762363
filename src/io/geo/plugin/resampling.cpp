#include <gdalwarper.h>

#include <array>
#include <cmath>
#include <memory>

#include "io/geo/plugin/parts.hpp"

namespace lowroad::gdal {
namespace {

// It works in the layer's own memory.
GDALDatasetUniquePtr dataset_over(const LowroadLayer& layer) {
  GDALDriver* const driver = GetGDALDriverManager()->GetDriverByName("MEM");
  if (driver == nullptr) return nullptr;
  GDALDatasetUniquePtr dataset(driver->Create("", layer.cols, layer.rows, 0, GDT_Float64, nullptr));
  std::array<char, 64> address{};
  CPLPrintPointer(address.data(), layer.cells, address.size() - 1);
  CPLStringList options;
  options.SetNameValue("DATAPOINTER", address.data());
  if (!dataset || dataset->AddBand(GDT_Float64, options.List()) != CE_None) return nullptr;
  dataset->GetRasterBand(1)->SetNoDataValue(std::nan(""));
  place(*dataset, layer.transform, layer.system);
  return dataset;
}

}  // namespace

const char* resample(const LowroadLayer* from, const LowroadLayer* to) try {
  CPLErrorReset();
  const GDALDatasetUniquePtr source = dataset_over(*from);
  const GDALDatasetUniquePtr target = dataset_over(*to);
  // Each cell is placed exactly, since an eighth of a cell, as GDAL's tools allow, shows in slopes.
  constexpr double allowed_error = 0;
  // From the four nearest cells. GDAL would widen that for a coarser target, and so bend a plane.
  const std::unique_ptr<GDALWarpOptions, decltype(&GDALDestroyWarpOptions)> options(
      GDALCreateWarpOptions(), GDALDestroyWarpOptions);
  for (const char* const scale : {"XSCALE", "YSCALE"}) {
    options->papszWarpOptions = CSLSetNameValue(options->papszWarpOptions, scale, "1");
  }
  const bool done =
      source && target &&
      GDALReprojectImage(source.get(), nullptr, target.get(), nullptr, GRA_Bilinear, 0,
                         allowed_error, nullptr, nullptr, options.get()) == CE_None;
  return done ? nullptr : last_error("GDAL cannot resample it");
} catch (const std::exception& error) {
  return kept(error.what());
}

}  // namespace lowroad::gdal

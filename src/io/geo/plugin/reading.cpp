#include <gdal_priv.h>

#include <array>

#include "io/geo/plugin/parts.hpp"
#include "lowroad/grid.hpp"

namespace lowroad::gdal {
namespace {

std::string memory_path(const LowroadRaster* raster) {
  return "/vsimem/lowroad-" + std::to_string(reinterpret_cast<std::uintptr_t>(raster));
}

struct Opened {
  GDALDatasetUniquePtr dataset;
  GDALRasterBand* band = nullptr;
  CPLStringList files;
};

CostType cost_type(GDALRasterBand& band) {
  const GDALDataType type = band.GetRasterDataType();
  const char* const pixel = band.GetMetadataItem("PIXELTYPE", "IMAGE_STRUCTURE");
  if (type == GDT_Byte && pixel != nullptr && EQUAL(pixel, "SIGNEDBYTE")) return CostType::i8;
  for (int index = 0; index < static_cast<int>(CostType::f64); ++index) {
    if (gdal_type(index) == type) return static_cast<CostType>(index);
  }
  return CostType::f64;
}

// GDAL lists one level only, and none of these files may be overwritten.
void add_sources_of_virtual_rasters(CPLStringList& files) {
  constexpr std::array<const char*, 2> only_virtual{"VRT", nullptr};
  constexpr int most_files = 100'000;  // A raster may name itself by ever longer paths.
  for (int index = 1; index < files.size() && files.size() < most_files; ++index) {
    if (!EQUAL(CPLGetExtension(files[index]), "vrt")) continue;
    const GDALDatasetUniquePtr source(
        GDALDataset::Open(files[index], GDAL_OF_RASTER, only_virtual.data()));
    const CPLStringList more(source ? source->GetFileList() : nullptr);
    for (int at = 0; at < more.size(); ++at) {
      if (CSLFindStringCaseSensitive(files.List(), more[at]) < 0) files.AddString(more[at]);
    }
  }
}

void describe(Opened& opened, LowroadRaster& raster) {
  GDALDataset& dataset = *opened.dataset;
  GDALRasterBand& band = *opened.band;
  raster.rows = band.GetYSize();
  raster.cols = band.GetXSize();
  raster.type = static_cast<int>(cost_type(band));
  int has_nodata = 0;
  raster.nodata = band.GetNoDataValue(&has_nodata);
  raster.has_nodata = has_nodata != 0;
  raster.has_mask = band.GetMaskFlags() != GMF_ALL_VALID && band.GetMaskFlags() != GMF_NODATA;
  raster.scale = band.GetScale();
  raster.offset = band.GetOffset();
  raster.has_transform = dataset.GetGeoTransform(raster.transform) == CE_None;
  raster.in_degrees = dataset.GetSpatialRef() != nullptr && dataset.GetSpatialRef()->IsGeographic();
  const char* const driver = dataset.GetDriver()->GetMetadataItem(GDAL_DMD_LONGNAME);
  raster.driver = driver != nullptr ? driver : dataset.GetDriverName();
  raster.system = dataset.GetProjectionRef();
  opened.files.Assign(dataset.GetFileList());
  add_sources_of_virtual_rasters(opened.files);
  raster.files = opened.files.List();
}

const char* why_no_band(GDALDataset& dataset, const std::string& option) {
  if (const char* const first = dataset.GetMetadataItem("SUBDATASET_1_NAME", "SUBDATASETS")) {
    return kept(
        std::string("it holds several rasters; take one out with gdal_translate, such as ") +
        first);
  }
  const int bands = dataset.GetRasterCount();
  return kept(bands == 0 ? "it has no bands"
                         : option + " must be from 1 to " + std::to_string(bands));
}

}  // namespace

GDALDataType gdal_type(int cost_type) {
  // By name, since older releases lack some of them.
  constexpr std::array names{"Byte",  "Int8",   "UInt16", "Int16",   "UInt32",
                             "Int32", "UInt64", "Int64",  "Float32", "Float64"};
  return GDALGetDataTypeByName(names[static_cast<std::size_t>(cost_type)]);
}

const char* open(const char* path, const void* bytes, std::size_t size, int band,
                 const char* band_option, LowroadRaster* raster) try {
  CPLErrorReset();
  auto* const opened = new Opened;
  raster->dataset = opened;
  const std::string in_memory = memory_path(raster);
  if (path == nullptr) {
    path = in_memory.c_str();
    VSIFCloseL(
        VSIFileFromMemBuffer(path, static_cast<GByte*>(const_cast<void*>(bytes)), size, FALSE));
  }
  opened->dataset.reset(GDALDataset::Open(path, GDAL_OF_RASTER | GDAL_OF_READONLY));
  if (!opened->dataset) return last_error("it is in no format that GDAL knows");
  raster->bands = opened->dataset->GetRasterCount();
  if (band > raster->bands) return why_no_band(*opened->dataset, band_option);
  opened->band = opened->dataset->GetRasterBand(band);
  if (GDALDataTypeIsComplex(opened->band->GetRasterDataType()) != 0) {
    return "its values are complex, not real numbers";
  }
  describe(*opened, *raster);
  return nullptr;
} catch (const std::exception& error) {
  return kept(error.what());
}

const char* read(const LowroadRaster* raster, bool mask, int top, int rows, void* cells) try {
  CPLErrorReset();
  GDALRasterBand* band = static_cast<Opened*>(raster->dataset)->band;
  if (mask) band = band->GetMaskBand();
  const bool as_bytes = mask || band->GetRasterDataType() == GDT_Byte;
  const GDALDataType type = as_bytes ? GDT_Byte : gdal_type(raster->type);
  // The cache must hold a row of blocks, or each line would decode them all again.
  int block_cols = 0;
  int block_rows = 0;
  band->GetBlockSize(&block_cols, &block_rows);
  const GIntBig block_row =
      (GIntBig{raster->cols} + block_cols) * block_rows * GDALGetDataTypeSizeBytes(type);
  grow_cache(2 * block_row);
  const CPLErr result = band->RasterIO(GF_Read, 0, top, raster->cols, rows, cells, raster->cols,
                                       rows, type, 0, 0, nullptr);
  // A virtual raster whose source is missing reports that, yet succeeds with zeros.
  const bool failed = result != CE_None || CPLGetLastErrorType() >= CE_Failure;
  return failed ? last_error("its cells cannot be read") : nullptr;
} catch (const std::exception& error) {
  return kept(error.what());
}

void close(LowroadRaster* raster) {
  delete static_cast<Opened*>(raster->dataset);
  raster->dataset = nullptr;
  VSIUnlink(memory_path(raster).c_str());
}

}  // namespace lowroad::gdal

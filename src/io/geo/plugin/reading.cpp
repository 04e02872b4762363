#include <cpl_minixml.h>
#include <gdal_pam.h>
#include <gdal_priv.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <vector>

#include "io/geo/plugin/parts.hpp"
#include "lowroad/grid.hpp"

namespace lowroad::gdal {
namespace {

std::string memory_path(const LowroadRaster* raster) {
  return "/vsimem/lowroad-" + std::to_string(reinterpret_cast<std::uintptr_t>(raster));
}

struct Opened {
  GDALDatasetUniquePtr whole;  // The file, if `dataset` is one of its layers.
  GDALDatasetUniquePtr dataset;
  GDALRasterBand* band = nullptr;
  Sources sources;
  CPLStringList layers;
};

/// What a file's `.aux.xml` says, without the file, which GDAL may not be able to read.
class SidecarOnly : public GDALPamDataset {
 public:
  explicit SidecarOnly(const char* path) {
    nRasterXSize = nRasterYSize = 1;
    SetBand(1, new Band);
    GDALPamDataset::SetDescription(path);
    TryLoadXML();
  }

 private:
  struct Band : GDALPamRasterBand {
    Band() { eDataType = GDT_Float64; }
    CPLErr IReadBlock(int /*col*/, int /*row*/, void* /*cells*/) override { return CE_Failure; }
  };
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

void describe(Opened& opened, const std::string& path, LowroadRaster& raster) {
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
  raster.unit = band.GetUnitType();
  const Axes axes = netcdf_axes(band, path);
  const OGRSpatialReference* const system = dataset.GetSpatialRef();
  raster.in_degrees = system != nullptr ? system->IsGeographic() != 0 : axes != Axes::other;
  // GDAL takes the last axis for x, whatever it holds.
  if (axes == Axes::lat_lon)
    std::rotate(raster.transform, raster.transform + 3, raster.transform + 6);
  raster.system = dataset.GetProjectionRef();
  if (dataset.GetDriver() == nullptr) return;
  const char* const driver = dataset.GetDriver()->GetMetadataItem(GDAL_DMD_LONGNAME);
  raster.driver_code = dataset.GetDriverName();
  raster.driver = driver != nullptr ? driver : raster.driver_code;
  opened.sources = sources_of(dataset);
  raster.files = opened.sources.files.List();
  raster.doubt = opened.sources.doubt;
  if (raster.doubt == nullptr && axes != Axes::other && !raster.has_transform &&
      std::min(raster.rows, raster.cols) > 1) {
    raster.doubt =
        "its longitudes or latitudes are not evenly spaced, so it has no place and its cells are "
        "1 wide; regrid it (as with cdo remapbil)";
  }
  raster.has_spare_bytes = opened.sources.has_spare_bytes;
}

/// What GDAL opens each layer by.
std::vector<std::string> layer_addresses(GDALDataset& dataset) {
  std::vector<std::string> addresses;
  for (char** item = dataset.GetMetadata("SUBDATASETS"); item != nullptr && *item != nullptr;
       ++item) {
    const std::string_view text = *item;
    const std::size_t equals = text.find('=');
    if (text.substr(0, equals).ends_with("_NAME")) addresses.emplace_back(text.substr(equals + 1));
  }
  return addresses;
}

/// The end of each address, such as NETCDF:"a.nc":cost. A page has only its number.
CPLStringList layer_names(const std::vector<std::string>& addresses, const std::string& path) {
  CPLStringList names;
  for (const std::string& address : addresses) {
    const std::size_t at = address.find(path);
    const std::size_t name =
        at == std::string::npos ? at : address.find_first_not_of("\":/", at + path.size());
    names.AddString(name != std::string::npos ? &address[name]
                                              : std::to_string(names.size() + 1).c_str());
  }
  return names;
}

GDALDataset* open_dataset(const char* path, bool only_sidecar) {
  if (!only_sidecar) return GDALDataset::Open(path, GDAL_OF_RASTER | GDAL_OF_READONLY);
  // GDAL would pass over a broken one in silence.
  const CPLXMLTreeCloser xml(CPLParseXMLFile((std::string(path) + ".aux.xml").c_str()));
  return xml ? new SidecarOnly(path) : nullptr;
}

}  // namespace

GDALDataType gdal_type(int cost_type) {
  // By name, since older releases lack some of them.
  constexpr std::array names{"Byte",  "Int8",   "UInt16", "Int16",   "UInt32",
                             "Int32", "UInt64", "Int64",  "Float32", "Float64"};
  return GDALGetDataTypeByName(names[static_cast<std::size_t>(cost_type)]);
}

const char* open(const LowroadSource* source, LowroadRaster* raster) try {
  CPLErrorReset();
  auto* const opened = new Opened;
  raster->dataset = opened;
  const std::string path = source->path != nullptr ? source->path : memory_path(raster);
  if (source->path == nullptr) {
    VSIFCloseL(VSIFileFromMemBuffer(
        path.c_str(), static_cast<GByte*>(const_cast<void*>(source->bytes)), source->size, FALSE));
  }
  opened->dataset.reset(open_dataset(path.c_str(), source->only_sidecar));
  if (!opened->dataset) {
    const char* const cause = last_error("it is in no format that GDAL knows");
    raster->is_known =
        CPLGetLastErrorType() >= CE_Failure ||
        GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, nullptr, nullptr) != nullptr;
    return cause;
  }
  raster->is_known = true;
  const std::vector<std::string> addresses = layer_addresses(*opened->dataset);
  opened->layers = layer_names(addresses, path);
  raster->layers = opened->layers.List();
  if (source->layer > 0 && source->layer <= std::ssize(addresses)) {
    opened->whole = std::move(opened->dataset);
    opened->dataset.reset(
        open_dataset((addresses[source->layer - 1] + source->slice).c_str(), false));
    if (!opened->dataset) return last_error("GDAL cannot open that layer");
  }
  raster->bands = opened->dataset->GetRasterCount();
  if (source->band > raster->bands) return nullptr;
  opened->band = opened->dataset->GetRasterBand(source->band);
  if (GDALDataTypeIsComplex(opened->band->GetRasterDataType()) != 0) {
    return "its values are complex, not real numbers";
  }
  describe(*opened, path, *raster);
  return opened->sources.fault.empty() ? nullptr : opened->sources.fault.c_str();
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
  // Of a fax image that is cut short, there is only a warning.
  const bool failed = result != CE_None || CPLGetLastErrorType() >= CE_Failure ||
                      std::strstr(CPLGetLastErrorMsg(), "Premature EO") != nullptr;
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

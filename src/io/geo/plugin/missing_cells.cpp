// Several drivers make up the cells that a file lacks, with zeros or with whatever is in memory.

#include <cpl_minixml.h>
#include <rawdataset.h>

#include <algorithm>
#include <filesystem>
#include <string_view>

#include "io/geo/plugin/parts.hpp"

namespace lowroad::gdal {
namespace {

constexpr GIntBig pcraster_header_size = 256;

/// Where a band's cells end in a raw file. Its rows may run backwards.
GIntBig end_of_cells(GDALRasterBand& band, GIntBig first, GIntBig pixel_step, GIntBig line_step) {
  return first + std::max<GIntBig>(0, pixel_step * (band.GetXSize() - 1)) +
         std::max<GIntBig>(0, line_step * (band.GetYSize() - 1)) +
         GDALGetDataTypeSizeBytes(band.GetRasterDataType());
}

GIntBig size_of_file(const std::string& path) {
  VSIStatBufL status{};
  return VSIStatL(path.c_str(), &status) == 0 ? status.st_size : 0;
}

void require_size(const std::string& path, GIntBig size, GIntBig needed, Sources& found) {
  if (size >= needed) return;
  found.fault = std::filesystem::path(path).filename().string() +
                " is cut short: its header promises " + std::to_string(needed) +
                " bytes, but it holds " + std::to_string(size);
}

void check_pcidsk(const std::string& path, std::string_view header, Sources& found) {
  const auto blocks = [&](std::size_t at) {
    return CPLAtoGIntBig(std::string(header.substr(at, 16)).c_str());
  };
  constexpr GIntBig block_size = 512;
  if (blocks(320) > 0) {
    // The first block of cells, counted from 1, and how many there are.
    require_size(path, size_of_file(path), (blocks(304) - 1 + blocks(320)) * block_size, found);
  } else if (size_of_file(path) < blocks(16) * block_size) {
    found.doubt =
        "it is shorter than its header says, which in tiles may or may not mean lost cells";
  }
}

void check_sqlite(const std::string& path, std::string_view header, Sources& found) {
  // The count of pages is current only if these two counters agree.
  if (header.substr(24, 4) != header.substr(92, 4)) return;
  const auto number = [&](std::size_t first, std::size_t size) {
    GIntBig value = 0;
    for (const unsigned char byte : header.substr(first, size)) value = value * 256 + byte;
    return value;
  };
  require_size(path, size_of_file(path),
               (number(16, 2) == 1 ? 65'536 : number(16, 2)) * number(28, 4), found);
}

void check_raw_bands(GDALDataset& dataset, bool has_only_cells, Sources& found) {
  bool has_spare_bytes = has_only_cells;
  for (GDALRasterBand* const band : dataset.GetBands()) {
    auto* const raw = dynamic_cast<RawRasterBand*>(band);
    if (raw == nullptr || raw->GetFPL() == nullptr || VSIFSeekL(raw->GetFPL(), 0, SEEK_END) != 0)
      return;
    const auto size = static_cast<GIntBig>(VSIFTellL(raw->GetFPL()));
    const GIntBig end = end_of_cells(*band, static_cast<GIntBig>(raw->GetImgOffset()),
                                     raw->GetPixelOffset(), raw->GetLineOffset());
    require_size(dataset.GetDescription(), size, end, found);
    has_spare_bytes = has_spare_bytes && size > end;
  }
  found.has_spare_bytes |= has_spare_bytes;
}

}  // namespace

void check_cells(GDALDataset& dataset, Sources& found) {
  const std::string_view driver = dataset.GetDriverName();
  const std::string path = dataset.GetDescription();
  const GIntBig cells = GIntBig{dataset.GetRasterXSize()} * dataset.GetRasterYSize();
  if (driver == "PCRaster") {
    const int step = GDALGetDataTypeSizeBytes(dataset.GetRasterBand(1)->GetRasterDataType());
    require_size(path, size_of_file(path), pcraster_header_size + cells * step, found);
  } else if (driver == "ILWIS") {
    // The stored type need not be the band's, but the file is a whole number of bytes a cell.
    const std::string raw = std::filesystem::path(path).replace_extension(".mp#");
    const GIntBig size = size_of_file(raw);
    require_size(raw, size, (size + cells - 1) / cells * cells, found);
    if (size > 0) found.files.AddString(raw.c_str());
  } else if (driver == "GRASSASCIIGrid" || driver == "XYZ") {
    found.doubt =
        "GDAL may read its nulls or gaps as 0; lowroad's own reader of GRASS and XYZ text does not";
  } else if (const GDALOpenInfo file(path.c_str(), GDAL_OF_READONLY); file.nHeaderBytes >= 512) {
    const std::string_view header(reinterpret_cast<const char*>(file.pabyHeader), 512);
    if (driver == "PCIDSK") check_pcidsk(path, header, found);
    if (header.starts_with("SQLite format 3")) check_sqlite(path, header, found);
  }
  check_raw_bands(dataset, driver == "ENVI" || driver == "EHdr", found);
}

void check_virtual_raw_cells(GDALDataset& dataset, const CPLXMLNode* node, const std::string& path,
                             Sources& found) {
  const auto number = [&](const char* key) {
    return CPLAtoGIntBig(CPLGetXMLValue(node, key, "0"));
  };
  if (GDALRasterBand* const band = dataset.GetRasterBand(static_cast<int>(number("band")))) {
    require_size(
        path, size_of_file(path),
        end_of_cells(*band, number("ImageOffset"), number("PixelOffset"), number("LineOffset")),
        found);
  }
}

}  // namespace lowroad::gdal

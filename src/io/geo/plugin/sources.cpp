// The files behind a raster. None may be overwritten, and none may be cut short, which several
// drivers make up for with zeros.

#include <cpl_minixml.h>
#include <rawdataset.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

#include "io/geo/plugin/parts.hpp"

namespace lowroad::gdal {
namespace {

namespace fs = std::filesystem;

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

/// A variable's name, such as /home, could be that of some folder too.
bool names_a_raster(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) || fs::exists(path / ".zgroup", ignored) ||
         fs::exists(path / "zarr.json", ignored);
}

class SourceWalk {
 public:
  Sources walk(GDALDataset& first) && {
    visit(first);
    while (!waiting_.empty()) {
      const std::string path = std::move(waiting_.back());
      waiting_.pop_back();
      const GDALDatasetUniquePtr source(GDALDataset::Open(path.c_str(), GDAL_OF_RASTER));
      if (source) visit(*source);
    }
    return std::move(found_);
  }

 private:
  void add(const std::string& path, bool may_be_raster) {
    // By the true path, since a virtual raster may name itself by ever longer ones.
    std::error_code error;
    const fs::path true_path = fs::canonical(path, error);
    if (!seen_.insert(error ? path : true_path.string()).second) return;
    found_.files.AddString(path.c_str());
    if (may_be_raster) waiting_.push_back(path);
    if (!path.starts_with("/vsi")) return;
    fs::path archive = path.substr(path.find('/', 1) + 1);
    while (archive.has_relative_path() && !fs::exists(archive, error))
      archive = archive.parent_path();
    if (fs::is_regular_file(archive, error)) add(archive, false);
  }

  void visit(GDALDataset& dataset) {
    const std::string_view driver = dataset.GetDriverName();
    const std::string path = dataset.GetDescription();
    add(path, false);
    const CPLStringList files(dataset.GetFileList());
    for (int index = 0; index < files.size(); ++index) add(files[index], driver == "VRT");
    if (char** const xml = driver == "VRT" ? dataset.GetMetadata("xml:VRT") : nullptr) {
      visit_virtual(dataset, CPLXMLTreeCloser(CPLParseXMLString(xml[0])).get());
    }
    if (driver == "PCRaster") {
      GDALRasterBand& band = *dataset.GetRasterBand(1);
      const GIntBig step = GDALGetDataTypeSizeBytes(band.GetRasterDataType());
      require_size(path, size_of_file(path),
                   end_of_cells(band, pcraster_header_size, step, step * band.GetXSize()));
    }
    visit_raw_bands(dataset, driver == "ENVI" || driver == "EHdr");
  }

  void visit_raw_bands(GDALDataset& dataset, bool has_only_cells) {
    bool has_spare_bytes = has_only_cells;
    for (GDALRasterBand* const band : dataset.GetBands()) {
      auto* const raw = dynamic_cast<RawRasterBand*>(band);
      if (raw == nullptr || raw->GetFPL() == nullptr || VSIFSeekL(raw->GetFPL(), 0, SEEK_END) != 0)
        return;
      const auto size = static_cast<GIntBig>(VSIFTellL(raw->GetFPL()));
      const GIntBig end = end_of_cells(*band, static_cast<GIntBig>(raw->GetImgOffset()),
                                       raw->GetPixelOffset(), raw->GetLineOffset());
      require_size(dataset.GetDescription(), size, end);
      has_spare_bytes = has_spare_bytes && size > end;
    }
    found_.has_spare_bytes |= has_spare_bytes;
  }

  void visit_virtual(GDALDataset& dataset, const CPLXMLNode* node) {
    for (; node != nullptr; node = node->psNext) {
      if (node->eType != CXT_Element) continue;
      visit_virtual(dataset, node->psChild);
      const char* const name = CPLGetXMLValue(node, "SourceFilename", "");
      const bool is_relative =
          CPLTestBool(CPLGetXMLValue(node, "SourceFilename.relativeToVRT", "0"));
      const fs::path folder = is_relative ? fs::path(dataset.GetDescription()).parent_path() : "";
      // GDAL does not list the file in an address such as NETCDF:"a.nc":cost.
      const CPLStringList parts(CSLTokenizeString2(name, ":", CSLT_HONOURSTRINGS));
      for (int index = 1; index < parts.size(); ++index) {
        if (names_a_raster(folder / parts[index])) add(folder / parts[index], true);
      }
      if (EQUAL(CPLGetXMLValue(node, "subClass", ""), "VRTRawRasterBand"))
        visit_virtual_raw(dataset, node, folder / name);
    }
  }

  void visit_virtual_raw(GDALDataset& dataset, const CPLXMLNode* node, const std::string& path) {
    const auto number = [&](const char* key) {
      return CPLAtoGIntBig(CPLGetXMLValue(node, key, "0"));
    };
    if (GDALRasterBand* const band = dataset.GetRasterBand(static_cast<int>(number("band")))) {
      require_size(
          path, size_of_file(path),
          end_of_cells(*band, number("ImageOffset"), number("PixelOffset"), number("LineOffset")));
    }
  }

  void require_size(const std::string& path, GIntBig size, GIntBig needed) {
    if (size >= needed) return;
    found_.fault = fs::path(path).filename().string() + " is cut short: its header promises " +
                   std::to_string(needed) + " bytes, but it holds " + std::to_string(size);
  }

  Sources found_;
  std::set<std::string> seen_;
  std::vector<std::string> waiting_;
};

}  // namespace

Sources sources_of(GDALDataset& dataset) { return SourceWalk().walk(dataset); }

}  // namespace lowroad::gdal

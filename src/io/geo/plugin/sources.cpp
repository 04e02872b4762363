// The files behind a raster, none of which may be overwritten.

#include <cpl_minixml.h>

#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

#include "io/geo/plugin/parts.hpp"

namespace lowroad::gdal {
namespace {

namespace fs = std::filesystem;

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
    check_cells(dataset, found_);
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
        check_virtual_raw_cells(dataset, node, folder / name, found_);
    }
  }

  Sources found_;
  std::set<std::string> seen_;
  std::vector<std::string> waiting_;
};

}  // namespace

Sources sources_of(GDALDataset& dataset) { return SourceWalk().walk(dataset); }

}  // namespace lowroad::gdal

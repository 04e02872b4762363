// The files behind a raster, none of which may be overwritten.

#include <set>
#include <string_view>
#include <vector>

#include "base/strings.hpp"
#include "io/gdal/checks.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::gdal {
namespace {

/// A variable's name, such as /home, could be that of some folder too.
bool names_a_raster(const std::string& path) {
  return is_file(path) || is_there(joined(path, ".zgroup")) || is_there(joined(path, "zarr.json"));
}

class SourceWalk {
 public:
  SourceWalk(const Session& gdal, RasterFacts& facts) : gdal_(gdal), facts_(facts) {}

  void walk(Handle first) {
    visit(first);
    while (!waiting_.empty()) {
      const std::string path = std::move(waiting_.back());
      waiting_.pop_back();
      if (const Owned source = open_dataset(gdal_, path, as_raster)) visit(source.get());
    }
  }

 private:
  void add(const std::string& path, bool may_be_raster) {
    // By the true path, since a virtual raster may name itself by ever longer ones.
    if (!seen_.insert(true_path(path)).second) return;
    facts_.files.push_back(path);
    if (may_be_raster) waiting_.push_back(path);
    if (!path.starts_with("/vsi")) return;
    std::string archive = path.substr(path.find('/', 1) + 1);
    while (!is_there(archive) && folder_of(archive) != archive) archive = folder_of(archive);
    if (is_file(archive)) add(archive, false);
  }

  void visit(Handle dataset) {
    const bool is_virtual = driver_of(gdal_, dataset) == "VRT";
    add(gdal_->GDALGetDescription(dataset), false);
    for (const std::string& file : taken_list(gdal_, gdal_->GDALGetFileList(dataset)))
      add(file, is_virtual);
    if (const TextList xml = is_virtual ? gdal_->GDALGetMetadata(dataset, "xml:VRT") : nullptr) {
      const std::unique_ptr<XmlNode, void (*)(XmlNode*)> root(gdal_->CPLParseXMLString(xml[0]),
                                                              gdal_->CPLDestroyXMLNode);
      visit_virtual(dataset, root.get());
    }
    check_cells(gdal_, dataset, facts_);
  }

  void visit_virtual(Handle dataset, const XmlNode* node) {
    constexpr int honour_quotes = 1;
    for (; node != nullptr; node = node->next) {
      if (node->type != 0) continue;
      visit_virtual(dataset, node->child);
      const auto value = [&](Text key, Text otherwise = "") {
        return gdal_->CPLGetXMLValue(node, key, otherwise);
      };
      const Text name = value("SourceFilename");
      const bool is_relative =
          gdal_->CPLTestBoolean(value("SourceFilename.relativeToVRT", "0")) != 0;
      const std::string folder = is_relative ? folder_of(gdal_->GDALGetDescription(dataset)) : "";
      // GDAL does not list the file in an address such as NETCDF:"a.nc":cost.
      const auto parts = taken_list(gdal_, gdal_->CSLTokenizeString2(name, ":", honour_quotes));
      for (std::size_t index = 1; index < parts.size(); ++index) {
        if (const std::string path = joined(folder, parts[index]); names_a_raster(path))
          add(path, true);
      }
      if (same_word(value("subClass"), "VRTRawRasterBand"))
        check_virtual_raw_cells(gdal_, dataset, node, joined(folder, name), facts_);
    }
  }

  const Session& gdal_;
  RasterFacts& facts_;
  std::set<std::string> seen_;
  std::vector<std::string> waiting_;
};

}  // namespace

void check_sources(const Session& gdal, Handle dataset, RasterFacts& facts) {
  SourceWalk(gdal, facts).walk(dataset);
}

}  // namespace lowroad::gdal

// Where no source covers a virtual raster that has no nodata, GDAL gives 0, and cannot say where
// that is. So the raster is read again with another value there, and the cells that differ are the
// gaps.

#include "base/strings.hpp"
#include "io/gdal/checks.hpp"
#include "platform/files/paths.hpp"

#include <map>

namespace lowroad::gdal {
namespace {

class GapMarker {
 public:
  GapMarker(const Session& gdal, const MemoryFolder& folder) : gdal_(gdal), folder_(folder) {}

  /// The path of the marked copy; empty if it needs none.
  std::string copy_of(Handle dataset) {
    const TextList xml = gdal_->GDALGetMetadata(dataset, "xml:VRT");
    if (xml == nullptr) return "";
    const std::unique_ptr<XmlNode, void (*)(XmlNode*)> root(gdal_->CPLParseXMLString(xml[0]),
                                                            gdal_->CPLDestroyXMLNode);
    if (!mark(root.get(), folder_of(gdal_->GDALGetDescription(dataset)))) return "";
    std::string path = folder_.path_of(std::to_string(++count_) + ".vrt");
    gdal_->CPLSerializeXMLTreeToFile(root.get(), path.c_str());
    return path;
  }

 private:
  /// Returns whether it changed anything.
  bool mark(XmlNode* node, const std::string& folder) {
    bool is_changed = false;
    for (; node != nullptr; node = node->next) {
      if (node->type != 0) continue;
      is_changed |= mark(node->child, folder);
      const auto has = [&](Text key) {
        return gdal_->CPLGetXMLValue(node, key, nullptr) != nullptr;
      };
      if (same_word(node->value, "VRTRasterBand") && !has("NoDataValue")) {
        // It fits every type, and is seldom a value that a pixel function would then pass over.
        is_changed |= gdal_->CPLSetXMLValue(node, "NoDataValue", "113") != 0;
      } else if (same_word(gdal_->CPLGetXMLValue(node, "name", ""), "INIT_DEST")) {
        is_changed |= mark_warp(node);
      }
      for (const std::string key : {"SourceFilename", "SourceDataset"}) {
        if (has(key.c_str())) is_changed |= mark_source(node, key, folder);
      }
    }
    return is_changed;
  }

  /// The option that says what a warp leaves where it has no source.
  static bool mark_warp(const XmlNode* option) {
    XmlNode* text = option->child;
    while (text != nullptr && text->type != 1) text = text->next;
    if (text == nullptr || !is_one_of(text->value, {"0", "NO_DATA"})) return false;
    text->value[0] = '7';
    text->value[1] = '\0';
    return true;
  }

  bool mark_source(XmlNode* node, const std::string& key, const std::string& folder) {
    const std::string relative = key + ".relativeToVRT";
    const bool is_relative =
        gdal_->CPLTestBoolean(gdal_->CPLGetXMLValue(node, relative.c_str(), "0")) != 0;
    const std::string path =
        joined(is_relative ? folder : "", gdal_->CPLGetXMLValue(node, key.c_str(), ""));
    // One that names itself finds its own empty entry.
    const auto [copy, is_new] = copies_.try_emplace(true_path(path));
    const std::array<Text, 2> only_virtual{"VRT", nullptr};
    if (const Owned source =
            dataset_of(gdal_, is_new ? gdal_->GDALOpenEx(path.c_str(), as_raster,
                                                         only_virtual.data(), nullptr, nullptr)
                                     : nullptr))
      copy->second = copy_of(source.get());
    if (copy->second.empty()) return false;
    gdal_->CPLSetXMLValue(node, key.c_str(), copy->second.c_str());
    gdal_->CPLSetXMLValue(node, (key + ".#relativeToVRT").c_str(), "0");
    gdal_->CPLSetXMLValue(node, "OpenOptions.OOI.#key", "ROOT_PATH");
    gdal_->CPLSetXMLValue(node, "OpenOptions.OOI", folder_of(path).c_str());
    return true;
  }

  const Session& gdal_;
  const MemoryFolder& folder_;
  std::map<std::string, std::string> copies_;
  int count_ = 0;
};

}  // namespace

Owned with_gaps_marked(const Session& gdal, Handle dataset, const MemoryFolder& folder) {
  const std::string path = GapMarker(gdal, folder).copy_of(dataset);
  gdal->CPLErrorReset();
  if (path.empty()) return nullptr;
  // Its sources are still named from the folder of the original.
  const std::vector options{"ROOT_PATH=" + folder_of(gdal->GDALGetDescription(dataset))};
  return dataset_of(
      gdal, gdal->GDALOpenEx(path.c_str(), as_raster, nullptr, as_list(options).data(), nullptr));
}

}  // namespace lowroad::gdal

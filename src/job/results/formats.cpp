#include "job/results/formats.hpp"

#include <algorithm>
#include <array>

#include "platform/files/output.hpp"

namespace lowroad::job {
namespace {

// Another program would be misled by text in such a file.
constexpr std::array endings_with_meanings{
    ".asc",    ".bmp", ".csv", ".dxf", ".fgb",     ".gdb",  ".geojson", ".gif",  ".gml",
    ".gpkg",   ".gpx", ".gz",  ".h5",  ".img",     ".jpeg", ".jpg",     ".json", ".kml",
    ".kmz",    ".nc",  ".npy", ".npz", ".parquet", ".pdf",  ".pgm",     ".png",  ".shp",
    ".sqlite", ".svg", ".tif", ".xls", ".xlsx",    ".zip"};

std::string advice_for(const std::string& ending, const Caller& caller) {
  if (ending == ".png") return ", and solve, links and lanes draw with " + caller.option("image");
  if (is_one_of(ending, {".geojson", ".gpkg", ".shp", ".kml"}))
    return ", and field writes polygons with " + caller.option("zones");
  return "";
}

}  // namespace

std::string format_by_ending(const std::string& path, const Formats& formats,
                             const Caller& caller) {
  std::string ending = ending_of(path);
  if (ending == ".tiff") ending = ".tif";
  for (const std::string& format : formats) {
    if (ending == '.' + format) return format;
  }
  if (std::ranges::find(endings_with_meanings, ending) != endings_with_meanings.end()) {
    caller.note(path + " is written as " + formats.front() +
                ", despite its ending; the formats here are " + listed(formats) +
                advice_for(ending, caller));
  }
  return formats.front();
}

}  // namespace lowroad::job

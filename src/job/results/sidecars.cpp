#include "job/results/sidecars.hpp"

#include <algorithm>
#include <array>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/common/text_input.hpp"
#include "io/gdal/systems.hpp"
#include "io/grid/readers.hpp"
#include "platform/files/input.hpp"

namespace lowroad::job {
namespace {

using Endings = std::initializer_list<const char*>;

/// `start` with `ending` in small letters and in capitals, as GDAL looks for both.
std::array<std::string, 2> in_either_case(const std::string& start, const std::string& ending) {
  std::string capitals = ending;
  for (char& letter : capitals)
    letter = is_letter(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
  return {start + ending, start + capitals};
}

/// The files around one name of an output.
class Neighbours {
 public:
  Neighbours(Outputs& outputs, const std::string& path)
      : outputs_(outputs), path_(path), stem_(with_ending(path, "")) {}

  void discard_for_raster(const std::string& format) const {
    if (is_file(path_ + ".gz") && is_file(path_ + ".aux.xml") && !is_file(path_)) {
      throw Failure(path_, "it would share " + escaped(path_) + ".aux.xml with " + escaped(path_) +
                               ".gz; choose another name");
    }
    discard(path_, {".aux.xml", ".aux", ".ovr", ".ovr.aux.xml", ".msk", ".msk.ovr", ".msk.aux.xml",
                    ".rrd", ".vat.dbf", ".vat.cpg"});
    if (!is_one_of(format, {"asc", "tif", "png"})) return;
    // A name as common as these may be anything's, unless there was a raster for it to describe.
    if (is_file(path_) && other_image().empty() && other_with_prj().empty()) {
      discard(stem_, {".aux", ".rrd"});
      if (format != "asc") discard(stem_, {".prj"});
    }
    if (format == "asc") return;
    if (other_image().empty()) discard(stem_, {".wld"});
    if (format == "png" && other_of({".png"}).empty()) discard(stem_, {".pgw", ".pngw"});
    if (format == "tif" && other_of({".tif", ".tiff"}).empty())
      discard(stem_, {".tfw", ".tifw", ".tiffw"});
  }

  void discard_for_shapefile() const {
    discard(stem_, {".shx", ".dbf", ".cpg", ".qix", ".sbn", ".sbx", ".fbn", ".fbx", ".ain", ".aih",
                    ".ixs", ".mxs", ".qpj"});
    if (other_of({".tab"}).empty()) discard(stem_, {".idm", ".ind"});  // MapInfo has an .ind too.
    for (const std::string& index : matching(stem_ + '.', "*.atx")) {
      if (with_ending(with_ending(index, ""), "") == stem_) outputs_.discard(index);
    }
  }

  /// A dataset of the same stem that a `.prj` file would describe; empty if there is none.
  [[nodiscard]] std::string other_with_prj() const {
    std::string sure = other_of({".shp", ".asc", ".bil", ".bip", ".bsq", ".flt", ".grd", ".sdat",
                                 ".xyz", ".dem", ".dxf", ".dwg", ".asc.gz", ".xyz.gz", ".txt.gz"});
    if (!sure.empty()) return sure;
    // ArcGIS and GRASS write their text rasters under any ending.
    for (const char* const ending : {".txt", ".dat", ".ascii", ""}) {
      std::string path = other_of({ending});
      if (path.empty()) continue;
      const std::string start = text_at_start(Input(path).peek(512));
      if (is_esri_ascii(start) || is_grass_ascii(start)) return path;
    }
    // An image with a world file, and a table with a file of types.
    if (!other_of({".wld", ".pgw", ".jgw", ".tfw", ".pmw", ".bpw", ".gfw"}).empty() &&
        !other_image().empty())
      return other_image();
    if (!other_of({".csvt"}).empty()) return other_of({".csv"});
    // These seldom have one, but an output that is new cannot have had it.
    if (is_file(path_)) return "";
    return other_image().empty() ? other_of({".txt", ".csv", ".dat"}) : other_image();
  }

  [[nodiscard]] std::string own(const std::string& ending) const {
    const auto paths = in_either_case(stem_, ending);
    return is_file(paths[0]) || !is_file(paths[1]) ? paths[0] : paths[1];
  }

  void discard_prj() const { discard(stem_, {".prj"}); }

 private:
  void discard(const std::string& start, Endings endings) const {
    for (const char* const ending : endings) {
      for (const std::string& path : in_either_case(start, ending)) outputs_.discard(path);
    }
  }

  [[nodiscard]] std::string other_of(Endings endings) const {
    for (const char* const ending : endings) {
      for (const std::string& path : in_either_case(stem_, ending)) {
        if (is_file(path) && !outputs_.is_output(path)) return path;
      }
    }
    return "";
  }

  [[nodiscard]] std::string other_image() const {
    return other_of(
        {".tif", ".tiff", ".png", ".jpg", ".jpeg", ".jp2", ".pgm", ".ppm", ".bmp", ".gif", ".img"});
  }

  Outputs& outputs_;
  std::string path_;
  std::string stem_;
};

bool says_system(const std::string& prj, const std::string& system) {
  Input file(prj);
  const std::string text(trimmed(file.rest().view));
  if (text == system) return true;
  const gdal::Api* const api = system.empty() ? nullptr : gdal::find();
  return api != nullptr && same_system(*api, text, system);
}

}  // namespace

void discard_sidecars(Outputs& outputs, const Output& output, const std::string& format) {
  if (!output.is_file()) return;
  // Through a link, the file has two names.
  for (const std::string& path : {output.name(), final_target(output.name())}) {
    const Neighbours beside(outputs, path);
    if (format == "shp")
      beside.discard_for_shapefile();
    else
      beside.discard_for_raster(format);
  }
}

bool claim_prj(Outputs& outputs, const Output& output, const std::string& system) {
  if (!output.is_file()) return false;
  const Neighbours beside(outputs, output.name());
  const std::string prj = beside.own(".prj");
  if (!is_file(prj)) return true;
  const std::string other = beside.other_with_prj();
  if (other.empty() && !outputs.is_input(prj)) {
    beside.discard_prj();
    return true;
  }
  if (says_system(prj, system)) return false;
  throw Failure(output.name(), "it would share " + escaped(prj) + " with " +
                                   (other.empty() ? "an input" : escaped(other)) +
                                   ", which has another coordinate system; choose another name");
}

}  // namespace lowroad::job

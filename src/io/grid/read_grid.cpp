#include "io/grid/readers.hpp"

#include <array>
#include <filesystem>

#include "base/failure.hpp"
#include "io/common/lines.hpp"
#include "io/text/readers.hpp"

namespace lowroad {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  std::string_view meaning;
};

constexpr std::string_view save_as_csv =
    "a spreadsheet or an archive; unpack it, or save it as CSV";
constexpr std::string_view unpack = "compressed; unpack it first, or pipe it in as -";

constexpr std::string_view save_as_png = "a PBM or PPM image; save it as PNG or PGM";

constexpr std::array unreadable{
    Signature{"P1\n", save_as_png},       Signature{"P1\r", save_as_png},
    Signature{"P3\n", save_as_png},       Signature{"P3\r", save_as_png},
    Signature{"PK\3\4", save_as_csv},     Signature{"\xD0\xCF\x11\xE0", save_as_csv},
    Signature{"\x1F\x8B", unpack},        Signature{"\xFD\x37zXZ", unpack},
    Signature{"\x28\xB5\x2F\xFD", unpack}};

constexpr std::array for_gdal{Signature{"II*\0"sv, "a GeoTIFF"},
                              Signature{"MM\0*"sv, "a GeoTIFF"},
                              Signature{"II+\0"sv, "a GeoTIFF"},
                              Signature{"MM\0+"sv, "a GeoTIFF"},
                              Signature{"<VRTDataset", "a GDAL virtual raster"},
                              Signature{"<?xml", "XML"},
                              Signature{"DSAA", "a Surfer grid"},
                              Signature{"north:", "a GRASS raster"}};

/// Esri's binary grids and Zarr arrays are folders.
bool is_raster_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return exists(path / "hdr.adf", ignored) || exists(path / ".zgroup", ignored) ||
         exists(path / ".zarray", ignored);
}

GridFile read_text(Input& input, const ReadOptions& options) {
  const Bytes text = plain_text(input);
  if (is_moving_ai_map(text.view)) return read_moving_ai_map(input.name(), text.view, options);
  if (!is_esri_ascii(text.view)) return read_text_grid(input.name(), text.view, options);
  GridFile grid = read_esri_ascii(input.name(), text.view, options.caller);
  if (input.is_named_file()) read_prj(input.name(), grid);
  return grid;
}

GridFile read_one_band(Input& input, std::string_view start, const ReadOptions& options) {
  if (start.starts_with("\x93NUMPY")) return read_npy(input.name(), input.rest());
  if (start.starts_with("\x89PNG")) return read_png(input.name(), input.rest().view);
  if (is_pgm(start)) return read_pgm(input.name(), input.rest().view);
  return read_text(input, options);
}

}  // namespace

GridFile read_grid(Input& input, const ReadOptions& options) {
  if (!input.is_named_file() && is_raster_folder(input.name())) {
    return read_with_gdal(input, options, "a raster in a folder");
  }
  const std::string start(input.peek(512));
  for (const auto& [signature, meaning] : unreadable) {
    if (start.starts_with(signature))
      throw Failure(input.name(), "this is " + std::string(meaning));
  }
  for (const auto& [signature, meaning] : for_gdal) {
    if (start.starts_with(signature)) return read_with_gdal(input, options, meaning);
  }
  const bool built_in =
      start.starts_with("\x93NUMPY") || start.starts_with("\x89PNG") || is_pgm(start);
  if (!built_in && is_binary(start)) {
    return read_with_gdal(input, options, "not text, .npy, PNG or PGM");
  }
  if (options.band > 1)
    throw Failure(input.name(),
                  "this format has one band, so " + options.caller.option("band") + " must be 1");
  return read_one_band(input, start, options);
}

}  // namespace lowroad

#include "gdal/parts.hpp"

namespace lowroad::gdal {

const char* kept(std::string text) {
  static std::string held;
  held = std::move(text);
  return held.c_str();
}

const char* last_error(const char* otherwise) {
  const char* const message = CPLGetLastErrorMsg();
  return kept(*message != '\0' ? message : otherwise);
}

namespace {

LowroadGdal start() {
  CPLSetErrorHandler(CPLQuietErrorHandler);
  // Each block is wanted once, so a large cache would only hold the grid a second time.
  GDALSetCacheMax64(8 << 20);
  // Otherwise a JPEG or a raw file that is cut short reads as if it ended in grey or zeros.
  CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE");
  CPLSetConfigOption("RAW_CHECK_FILE_SIZE", "YES");
  GDALAllRegister();
  go_offline();
  return {open, read, close, write_tiff, to_degrees, to_prj, same_system};
}

}  // namespace
}  // namespace lowroad::gdal

__attribute__((visibility("default"))) const LowroadGdal* lowroad_gdal_1() {
  static const LowroadGdal functions = lowroad::gdal::start();
  return &functions;
}

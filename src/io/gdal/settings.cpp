#include "io/gdal/settings.hpp"

#include <array>
#include <cstdlib>
#include <cstring>

#include "platform/files/process.hpp"
#include "platform/threads.hpp"

#include <map>
#include <mutex>
#include <utility>

namespace lowroad::gdal {
namespace {

constexpr std::array<std::array<Text, 2>, 6> switches{{
    // Otherwise a JPEG or a raw file that is cut short reads as if it ended in grey or zeros.
    {"GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE"},
    {"RAW_CHECK_FILE_SIZE", "YES"},
    {"GDAL_ONE_BIG_READ", "NO"},
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    {"CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".lowroad-is-offline"},
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
}};

/// PROJ has one switch for the whole process, so a host's is held off only while sessions live.
void hold_proj_offline(const Api& api, int more_sessions) {
  struct Hold {
    int sessions = 0;
    bool was_online = false;
  };
  static std::map<const Api*, Hold> holds;
  const std::scoped_lock lock(fork_safe_mutex(&holds));
  auto& [sessions, was_online] = holds[&api];
  sessions += more_sessions;
  if (sessions > 0 && api.OSRGetPROJEnableNetwork() != 0) {
    api.OSRSetPROJEnableNetwork(0);
    was_online = true;
  }
  if (sessions == 0 && std::exchange(was_online, false)) api.OSRSetPROJEnableNetwork(1);
}

// GDAL frees both blocks.
FetchResult* refuse_fetch(Text /*url*/, TextList /*options*/, void* /*progress*/,
                          void* /*progress_data*/, void* /*write*/, void* /*write_data*/,
                          void* /*data*/) {
  auto* const result = static_cast<FetchResult*>(std::calloc(1, sizeof(FetchResult)));
  if (result != nullptr) *result = {1, nullptr, strdup("lowroad does not use the network"), {}};
  return result;
}

/// A `Session` for good and on every thread, with the guards that only a whole process can have.
void take_process(const Api& api) {
  api.CPLSetErrorHandler(api.CPLQuietErrorHandler);
  // Each block is wanted once, so a large cache would only hold the grid a second time.
  api.GDALSetCacheMax64(8 << 20);
  for (const Text name : {"HTTP", "WMS", "WMTS", "WCS", "OGCAPI", "DAAS", "EEDAI", "NGW",
                          "PLMOSAIC", "PLSCENES", "STACIT", "STACTA", "PostGISRaster"}) {
    if (const Handle driver = api.GDALGetDriverByName(name)) {
      api.GDALDeregisterDriver(driver);
      api.GDALDestroyDriver(driver);
    }
  }
  for (const auto& [name, value] : switches) api.CPLSetConfigOption(name, value);
  api.CPLHTTPSetFetchCallback(refuse_fetch, nullptr);
  api.OSRSetPROJEnableNetwork(0);
  forbid_sockets();
}

}  // namespace

Setting::Setting(const Api& api, Text name, Text value) : api_(api), name_(name) {
  if (const Text before = api.CPLGetThreadLocalConfigOption(name, nullptr)) before_ = before;
  api.CPLSetThreadLocalConfigOption(name, value);
}

Session::Session(const Api& api) : api_(api) {
  for (const auto& [name, value] : switches) settings_.emplace_back(api, name, value);
  api.CPLPushErrorHandler(api.CPLQuietErrorHandler);
  api.CPLHTTPPushFetchCallback(refuse_fetch, nullptr);
  hold_proj_offline(api, 1);
  api.CPLErrorReset();
}

Session::~Session() {
  hold_proj_offline(api_, -1);
  api_.CPLHTTPPopFetchCallback();
  api_.CPLPopErrorHandler();
}

void set_up(const Api& api, bool owns_process) {
  // A host that has registered drivers has also chosen which.
  if (const Session gdal(api); gdal->GDALGetDriverCount() == 0) gdal->GDALAllRegister();
  if (owns_process) take_process(api);
}

}  // namespace lowroad::gdal

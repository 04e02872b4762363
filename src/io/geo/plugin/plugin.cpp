// The plug-in's entry, and the settings that GDAL runs under.
//
// A raster can name other rasters, by URL too, and GDAL has many ways to follow one. Its own
// switches close the ways that are known and give clear errors. Only in the program are the network
// drivers dropped too, and sockets forbidden: a library's host keeps both.

#include <cpl_conv.h>
#include <cpl_http.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <list>

#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "io/geo/plugin/parts.hpp"

namespace lowroad::gdal {
namespace {

constexpr std::array<std::array<const char*, 2>, 5> switches{{
    // Otherwise a JPEG or a raw file that is cut short reads as if it ended in grey or zeros.
    {"GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE"},
    {"RAW_CHECK_FILE_SIZE", "YES"},
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    {"CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".lowroad-is-offline"},
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
}};

bool has_process = false;

CPLHTTPResult* refuse_fetch(const char* /*url*/, CSLConstList /*options*/,
                            GDALProgressFunc /*progress*/, void* /*progress_data*/,
                            CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/, void* /*data*/) {
  auto* const result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("lowroad does not use the network");
  return result;
}

/// From here on, this thread and any that it starts cannot make a socket.
void forbid_sockets() {
#if defined(__linux__) && defined(SYS_socket)
  std::array<sock_filter, 4> steps{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{steps.size(), steps.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) {
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
  }
#endif
}

/// Calls `Function` with GDAL quiet, strict and offline, on this thread and for that long.
template <auto Function, typename... Arguments>
auto with_settings(Arguments... arguments) {
  std::list<CPLConfigOptionSetter> options;
  for (const auto& [name, value] : switches) options.emplace_back(name, value, false);
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  struct Offline {
    Offline() { CPLHTTPPushFetchCallback(refuse_fetch, nullptr); }
    ~Offline() { CPLHTTPPopFetchCallback(); }
  } const offline;
  return Function(arguments...);
}

/// The same for good and on every thread, with the guards that only a whole process can have.
void take_process() {
  has_process = true;
  CPLSetErrorHandler(CPLQuietErrorHandler);
  // Each block is wanted once, so a large cache would only hold the grid a second time.
  GDALSetCacheMax64(8 << 20);
  for (const char* const name : {"HTTP", "WMS", "WMTS", "WCS", "OGCAPI", "DAAS", "EEDAI", "NGW",
                                 "PLMOSAIC", "PLSCENES", "STACIT", "STACTA", "PostGISRaster"}) {
    if (GDALDriverH driver = GDALGetDriverByName(name)) {
      GDALDeregisterDriver(driver);
      GDALDestroyDriver(driver);
    }
  }
  for (const auto& [name, value] : switches) CPLSetConfigOption(name, value);
  CPLHTTPSetFetchCallback(refuse_fetch, nullptr);
  OSRSetPROJEnableNetwork(FALSE);
  forbid_sockets();
}

LowroadGdal start(bool owns_process) {
  // A host that has registered drivers has also chosen which.
  if (GDALGetDriverCount() == 0) with_settings<GDALAllRegister>();
  if (owns_process) take_process();
  return {with_settings<open>,
          with_settings<read>,
          with_settings<close>,
          with_settings<write_tiff>,
          with_settings<to_tiff_sidecar>,
          with_settings<to_prj>,
          with_settings<same_system>,
          with_settings<describe_system>,
          with_settings<carry>,
          with_settings<resample>};
}

}  // namespace

void grow_cache(GIntBig bytes) {
  if (has_process && bytes > GDALGetCacheMax64()) GDALSetCacheMax64(bytes);
}

}  // namespace lowroad::gdal

__attribute__((visibility("default"))) const LowroadGdal* lowroad_gdal_4(bool owns_process) {
  static const LowroadGdal functions = lowroad::gdal::start(owns_process);
  return &functions;
}

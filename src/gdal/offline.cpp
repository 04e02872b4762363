// A raster can name other rasters, by URL too, and GDAL has many ways to follow one. Its own
// switches close the ways that are known and give clear errors; on Linux the kernel closes the
// rest.

#include <cpl_conv.h>
#include <cpl_http.h>
#include <ogr_srs_api.h>

#include <array>
#include <cerrno>
#include <cstddef>

#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include "gdal/parts.hpp"

namespace lowroad::gdal {
namespace {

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

}  // namespace

void go_offline() {
  for (const char* const name : {"HTTP", "WMS", "WMTS", "WCS", "OGCAPI", "DAAS", "EEDAI", "NGW",
                                 "PLMOSAIC", "PLSCENES", "STACIT", "STACTA", "PostGISRaster"}) {
    if (GDALDriverH driver = GDALGetDriverByName(name)) {
      GDALDeregisterDriver(driver);
      GDALDestroyDriver(driver);
    }
  }
  CPLSetConfigOption("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");
  CPLSetConfigOption("CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".lowroad-is-offline");
  CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
  CPLHTTPSetFetchCallback(refuse_fetch, nullptr);
  OSRSetPROJEnableNetwork(FALSE);
  forbid_sockets();
}

}  // namespace lowroad::gdal

// A host that uses GDAL and sockets itself finds both as it left them.

#include <cpl_conv.h>
#include <gdal.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include "io/write/grid_writers.hpp"
#include "reading.hpp"

namespace lowroad {
namespace {

int errors_seen = 0;

TEST(Library, LeavesTheHostsProcessAlone) {
  GDALAllRegister();
  CPLSetErrorHandler([](CPLErr, CPLErrorNum, const char*) { ++errors_seen; });
  const int drivers = GDALGetDriverCount();
  const GIntBig cache = GDALGetCacheMax64();

  const std::string path = testing::TempDir() + "lowroad-host-test.tif";
  const std::vector<float> costs{1, 2.5, 3, 4};
  Outputs outputs;
  write_geotiff(outputs.open(path), {costs.data(), 2, 2}, {}, false, 1);
  outputs.commit();
  const std::string bytes(Input(path).rest().view);
  std::remove(path.c_str());
  EXPECT_EQ(reading_of(bytes), "1 2.5/3 4");
  EXPECT_THAT(reading_of(bytes, {.band = 2, .context = {{as_keyword}}}),
              testing::HasSubstr("band= must be from 1 to 1"));
  EXPECT_THAT(reading_of(bytes.substr(0, bytes.size() - 5)), testing::HasSubstr("cut short"));

  EXPECT_EQ(errors_seen, 0);
  CPLError(CE_Failure, CPLE_AppDefined, "the host's own");
  EXPECT_EQ(errors_seen, 1);
  EXPECT_EQ(GDALGetDriverCount(), drivers);
  EXPECT_EQ(GDALGetCacheMax64(), cache);
  EXPECT_EQ(CPLGetConfigOption("CPL_VSIL_CURL_ALLOWED_FILENAME", nullptr), nullptr);
  const int unconnected = socket(AF_UNIX, SOCK_STREAM, 0);
  EXPECT_GE(unconnected, 0);
  close(unconnected);
}

}  // namespace
}  // namespace lowroad

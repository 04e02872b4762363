#include <gdal_priv.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "io/geo/plugin/parts.hpp"

namespace lowroad::gdal {
namespace {

std::size_t forward(const void* bytes, std::size_t size, std::size_t count, FILE* stream) {
  const auto* const tiff = reinterpret_cast<const LowroadTiff*>(stream);
  return tiff->write(tiff->context, bytes, size * count) ? count : 0;
}

// GDAL has one such stream for the whole process, and no way to ask what it was: it is reset.
struct BorrowedStream {
  explicit BorrowedStream(const LowroadTiff* tiff) {
    VSIStdoutSetRedirection(forward, reinterpret_cast<FILE*>(const_cast<LowroadTiff*>(tiff)));
  }
  ~BorrowedStream() { VSIStdoutSetRedirection(std::fwrite, stdout); }

  static inline std::mutex turns;
  std::scoped_lock<std::mutex> turn{turns};
};

void describe(GDALDataset& dataset, const LowroadTiff& tiff) {
  place(dataset, tiff.transform, tiff.system);
  if (tiff.nodata != nullptr) dataset.GetRasterBand(1)->SetNoDataValue(*tiff.nodata);
}

}  // namespace

// A streamable TIFF is written front to back, so it can go through lowroad's own outputs.
const char* write_tiff(const LowroadTiff* tiff) try {
  CPLErrorReset();
  const CPLConfigOptionSetter no_sidecar("GDAL_PAM_ENABLED", "NO", false);
  const BorrowedStream stream(tiff);
  const std::array<const char*, 4> options{"STREAMABLE_OUTPUT=YES", "BIGTIFF=IF_NEEDED",
                                           "BLOCKYSIZE=1", nullptr};
  GDALDatasetUniquePtr dataset(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      "/vsistdout/", tiff->cols, tiff->rows, 1, gdal_type(tiff->type),
      const_cast<char**>(options.data())));
  if (!dataset) return last_error("GDAL cannot start it");
  describe(*dataset, *tiff);
  for (int row = 0; row < tiff->rows && CPLGetLastErrorType() < CE_Failure; ++row) {
    void* const cells = const_cast<void*>(tiff->row(tiff->context, row));
    if (dataset->GetRasterBand(1)->WriteBlock(0, row, cells) != CE_None) {
      return last_error("GDAL cannot write it");
    }
  }
  dataset.reset();
  return CPLGetLastErrorType() >= CE_Failure ? last_error("GDAL cannot finish it") : nullptr;
} catch (const std::exception& error) {
  return kept(error.what());
}

// A trial shows what GDAL would put beside the file.
const char* to_tiff_sidecar(const char* system, const char** xml) try {
  CPLErrorReset();
  const CPLConfigOptionSetter with_sidecar("GDAL_PAM_ENABLED", "YES", false);
  const std::string path =
      "/vsimem/lowroad-" + std::to_string(reinterpret_cast<std::uintptr_t>(xml));
  GDALDatasetUniquePtr trial(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
      path.c_str(), 1, 1, 1, GDT_Byte, nullptr));
  if (!trial) return last_error("GDAL cannot start it");
  describe(*trial, {1, 1, 0, nullptr, nullptr, system, nullptr, nullptr, nullptr});
  trial.reset();
  const std::string sidecar = path + ".aux.xml";
  vsi_l_offset size = 0;
  const GByte* const bytes = VSIGetMemFileBuffer(sidecar.c_str(), &size, FALSE);
  *xml = kept({bytes, bytes + size});
  VSIUnlink(sidecar.c_str());
  VSIUnlink(path.c_str());
  return nullptr;
} catch (const std::exception& error) {
  return kept(error.what());
}

}  // namespace lowroad::gdal

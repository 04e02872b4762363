#pragma once

// GDAL's objects, with owners.

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/common/georeference.hpp"
#include "io/gdal/settings.hpp"

namespace lowroad::gdal {

struct Release {
  void (*release)(Handle) = nullptr;
  void operator()(Handle object) const { release(object); }
};
using Owned = std::unique_ptr<void, Release>;

inline Owned dataset_of(const Session& gdal, Handle dataset) {
  return {dataset, {gdal->GDALClose}};
}

inline Owned open_dataset(const Session& gdal, const std::string& path, unsigned flags) {
  return dataset_of(gdal, gdal->GDALOpenEx(path.c_str(), flags, nullptr, nullptr, nullptr));
}

/// Null if that fails, or this GDAL lacks the driver. With no bands, it is for vectors.
Owned create_dataset(const Session& gdal, Text driver, const std::string& path, int rows = 0,
                     int cols = 0, int type = unknown_type,
                     const std::vector<std::string>& options = {});

/// A raster that works in the memory of `grid`, which lies row after row.
Owned dataset_over(const Session& gdal, const GridView& grid);

/// Such as "GTiff".
std::string_view driver_of(const Session& gdal, Handle dataset);

int type_of(const Session& gdal, CostType type);

/// A list that GDAL has handed over, which is then freed.
std::vector<std::string> taken_list(const Session& gdal, char** list);

/// Valid while `strings` is.
std::vector<Text> as_list(const std::vector<std::string>& strings);

/// Reads WKT or a `.prj` file's text, with x as the first axis. Null if it is empty or unknown.
Owned system_from(const Session& gdal, const std::string& text);
/// Without it, no system is known by its code.
bool has_proj_database(const Session& gdal);
inline constexpr Text lack_of_proj_database =
    "PROJ's database, proj.db, was not found; install it, or name its folder with PROJ_DATA";

/// Empty if it cannot be put in that `format`, or by default in any.
std::string wkt_of(const Session& gdal, Handle system, Text format = nullptr);

void place(const Session& gdal, Handle dataset, const Georeference& place);

/// A folder in GDAL's memory, for as long as this lives.
class MemoryFolder {
 public:
  explicit MemoryFolder(const Api& api);
  MemoryFolder(const MemoryFolder&) = delete;
  MemoryFolder& operator=(const MemoryFolder&) = delete;
  ~MemoryFolder() { api_.VSIRmdirRecursive(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path_of(const std::string& name) const { return path_ + '/' + name; }
  /// Shows `bytes`, which must outlive the folder, as a file. Returns its path.
  [[nodiscard]] std::string lend(const std::string& name, std::string_view bytes) const;
  /// Empty if there is no such file.
  [[nodiscard]] std::string_view bytes_of(const std::string& name) const;

 private:
  const Api& api_;
  std::string path_;
};

}  // namespace lowroad::gdal

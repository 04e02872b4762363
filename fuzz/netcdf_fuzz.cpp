// Any header is walked or fails with a message, and a whole file stays whole as it grows.

#include "io/grid/netcdf_size.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  const auto is_whole = [](const std::string& file) {
    return fuzz::attempt([&] {
             require_whole_netcdf("fuzz", file);
             return true;
           })
        .has_value();
  };
  for (const std::string_view start : {"CDF\1", "CDF\2", "CDF\5"}) {
    const std::string file = fuzz::after(start, bytes);
    fuzz::require(!is_whole(file) || is_whole(file + "more"));
  }
}

#pragma once

#include <string>
#include <string_view>

namespace lowroad {

/// Throws if `bytes` are a classic NetCDF file that is shorter than its header says. Its own
/// library reads on past the end in zeros, and will not tell where the data should end.
void require_whole_netcdf(const std::string& file, std::string_view bytes);

}  // namespace lowroad

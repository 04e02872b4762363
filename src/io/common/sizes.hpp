#pragma once

#include <cstdint>
#include <string_view>

namespace lowroad {

/// Bytes, from text such as 2G, 500MB or 1.5GiB. Only units with an i count in 1024s. What it
/// throws says what was expected.
std::uint64_t parse_size(std::string_view text);

}  // namespace lowroad

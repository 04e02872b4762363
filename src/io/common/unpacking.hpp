#pragma once

// Each throws a `Failure` that has only the cause.

#include <cstddef>
#include <string>
#include <string_view>

namespace lowroad {

/// `method` is "gzip", "zlib" or "zstd". It stops soon after the result passes `most` bytes.
std::string decompressed(std::string_view bytes, std::string_view method, std::size_t most);

}  // namespace lowroad

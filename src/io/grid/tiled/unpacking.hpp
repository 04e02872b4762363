#pragma once

// Each throws a `Failure` that has only the cause.

#include <cstddef>
#include <string>
#include <string_view>

namespace lowroad::tiled {

inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Spaces and line ends may come anywhere.
std::string from_base64(std::string_view text);

/// `method` is "gzip", "zlib" or "zstd". It stops soon after the result passes `most` bytes.
std::string decompressed(std::string_view bytes, std::string_view method, std::size_t most);

}  // namespace lowroad::tiled

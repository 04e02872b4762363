#pragma once

#include <string>
#include <string_view>

namespace lowroad {

inline constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Spaces and line ends may come anywhere. The `Failure` that it throws has only the cause.
std::string from_base64(std::string_view text);

}  // namespace lowroad

#pragma once

#include <string>
#include <string_view>

namespace lowroad {

/// Compresses `bytes` quickly as a zlib stream, into room that it adds after them.
std::string_view deflate_behind(std::string& bytes);

}  // namespace lowroad

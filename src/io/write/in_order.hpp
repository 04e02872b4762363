#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "platform/files/output.hpp"

namespace lowroad {

/// Makes the bytes of one piece, in `space` if it needs any. Each thread has a space of its own.
using MakePiece = std::function<std::string_view(std::size_t piece, std::string& space)>;

/// Makes the pieces on up to `threads` threads, and writes them in order. While one thread writes,
/// the others go on making. It reports its progress on the caller's thread.
void write_in_order(Output& output, std::size_t pieces, int threads, const MakePiece& make);

}  // namespace lowroad

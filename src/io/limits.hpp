#pragma once

// What a file may ask for. docs/formats.md states these limits.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "io/failure.hpp"

namespace lowroad {

inline constexpr std::uint64_t most_cells = std::uint64_t{1} << 40U;
inline constexpr std::size_t deepest_brackets = 2;

/// The most memory that this process could have: the machine's, its container's or its `ulimit`.
std::uint64_t memory_limit();

/// Says that `what`, in `file`, needs `bytes` of memory that are not there.
Failure out_of_memory(std::string_view file, std::string_view what, std::uint64_t bytes);

/// Throws `out_of_memory` if `bytes` is past `memory_limit`.
void require_memory(std::string_view file, std::string_view what, std::uint64_t bytes);

/// Throws unless a grid may have this shape.
void require_shape(std::string_view file, std::uint64_t rows, std::uint64_t cols);

}  // namespace lowroad

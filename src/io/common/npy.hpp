#pragma once

#include <array>
#include <bit>
#include <string_view>

namespace lowroad {

/// NumPy's code for each `CostType`, in order.
inline constexpr std::array<std::string_view, 10> npy_types{"u1", "i1", "u2", "i2", "u4",
                                                            "i4", "u8", "i8", "f4", "f8"};

inline constexpr char native_npy_order = std::endian::native == std::endian::little ? '<' : '>';

}  // namespace lowroad

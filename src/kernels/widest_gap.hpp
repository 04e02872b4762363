#pragma once

#include <cstddef>

#include "kernels/kernel.hpp"

namespace lowroad {

/// The largest difference between two aligned lists of floats. `count` is a multiple of 8.
using WidestGap = float (*)(const float* a, const float* b, std::size_t count);

WidestGap widest_gap_for(Kernel kernel);

}  // namespace lowroad

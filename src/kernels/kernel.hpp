#pragma once

// Which instruction set the vector code runs on. Each kernel source is compiled once for each, and
// the choice is made here and not by Highway's library, whose loading alone costs 5 ms.

#include <cstdint>
#include <string_view>
#include <vector>

namespace lowroad {

enum class Kernel : std::uint8_t { scalar, sse4, avx2, avx512, neon, wasm };

std::string_view name_of(Kernel kernel);

/// The kernels that this processor can run, slowest first.
std::vector<Kernel> runnable_kernels();

/// The kernel that `LOWROAD_KERNEL` names, or else the fastest. Throws `Error` if it cannot run.
Kernel chosen_kernel();

}  // namespace lowroad

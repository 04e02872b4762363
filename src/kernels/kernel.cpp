#include "kernels/kernel.hpp"

#include <array>
#include <cstdlib>
#include <string>

#include "graph/words.hpp"

namespace lowroad {

std::vector<Kernel> runnable_kernels() {
  std::vector<Kernel> kernels;
  kernels.reserve(4);
  kernels.push_back(Kernel::scalar);
#if defined(__x86_64__)
  // These are the features that Highway assumes for each target.
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("pclmul") ||
      !__builtin_cpu_supports("aes")) {
    return kernels;
  }
  kernels.push_back(Kernel::sse4);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("fma")) {
    return kernels;
  }
  kernels.push_back(Kernel::avx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
    kernels.push_back(Kernel::avx512);
  }
#elif defined(__aarch64__)
  kernels.push_back(Kernel::neon);
#endif
  return kernels;
}

std::string_view name_of(Kernel kernel) {
  constexpr std::array<std::string_view, 5> names{"scalar", "sse4", "avx2", "avx512", "neon"};
  return names.at(static_cast<std::size_t>(kernel));
}

Kernel chosen_kernel() {
  static const Kernel fastest = runnable_kernels().back();
  const char* const forced = std::getenv("LOWROAD_KERNEL");
  if (forced == nullptr || *forced == '\0') return fastest;
  std::string choices;
  for (const Kernel kernel : runnable_kernels()) {
    if (name_of(kernel) == forced) return kernel;
    choices.append(choices.empty() ? "" : ", ").append(name_of(kernel));
  }
  refuse("LOWROAD_KERNEL names no kernel that this processor can run; it runs " + choices);
}

}  // namespace lowroad

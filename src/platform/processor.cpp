#include "platform/processor.hpp"

#if defined(LOWROAD_X86) && defined(_MSC_VER)
#include <intrin.h>

#include <array>
#include <initializer_list>
#endif

namespace lowroad {

#if !defined(LOWROAD_X86)

X86Features x86_features() { return {}; }

#elif defined(_MSC_VER)

#ifdef __clang__
[[gnu::target("xsave")]]
#endif
X86Features
x86_features() {
  const auto has = [](unsigned long long word, std::initializer_list<unsigned> bits) {
    bool all = true;
    for (const unsigned bit : bits) all = all && (word >> bit & 1U) != 0;
    return all;
  };
  std::array<int, 4> basic{};
  std::array<int, 4> extended{};
  __cpuidex(basic.data(), 1, 0);
  // FMA, saved registers and AVX. A processor with these answers for the seventh leaf too.
  const bool has_avx = has(basic[2], {12, 27, 28});
  if (has_avx) __cpuidex(extended.data(), 7, 0);
  const unsigned long long saved = has_avx ? _xgetbv(0) : 0;
  X86Features found;
  found.sse4 = has(basic[2], {1, 20, 25});
  found.avx2 = found.sse4 && has(saved, {1, 2}) && has(extended[1], {5, 8});
  found.avx512 = found.avx2 && has(saved, {5, 6, 7}) && has(extended[1], {16, 17, 30, 31});
  return found;
}

#else

X86Features x86_features() {
  __builtin_cpu_init();
  X86Features found;
  found.sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
               __builtin_cpu_supports("aes");
  found.avx2 = found.sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
               __builtin_cpu_supports("fma");
  found.avx512 = found.avx2 && __builtin_cpu_supports("avx512f") &&
                 __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                 __builtin_cpu_supports("avx512bw");
  return found;
}

#endif

}  // namespace lowroad

#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define LOWROAD_X86
#elif defined(__aarch64__) || defined(_M_ARM64)
#define LOWROAD_ARM
#elif defined(__wasm_simd128__)
#define LOWROAD_WASM_SIMD
#endif

namespace lowroad {

/// The groups of x86 instructions that both processor and system allow, each with all that Highway
/// assumes for the target of that name.
struct X86Features {
  bool sse4 = false, avx2 = false, avx512 = false;
};

/// None on other processors.
X86Features x86_features();

}  // namespace lowroad

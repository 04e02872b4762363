#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define LOWROAD_X86
#elif defined(__aarch64__) || defined(_M_ARM64)
#define LOWROAD_ARM
#elif defined(__wasm_simd128__)
#define LOWROAD_WASM_SIMD
#endif

namespace lowroad {

/// Whether `long double` is the machine's own kind, and so that of a file that was made on it.
#ifdef __EMSCRIPTEN__
constexpr bool has_own_long_double = false;
#else
constexpr bool has_own_long_double = true;
#endif

/// The groups of x86 instructions that both processor and system allow, each with all that Highway
/// assumes for the target of that name.
struct X86Features {
  bool sse4 = false, avx2 = false, avx512 = false;
};

/// None on other processors.
X86Features x86_features();

}  // namespace lowroad

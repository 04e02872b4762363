#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

namespace lowroad {

/// Starts to fetch memory into the cache. `Nearness` is 3 for the first level and 2 for the second.
template <int Nearness = 3>
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(address, 0, Nearness);
  __asm__ volatile("");  // GCC drops a call to a function that only prefetches.
#elif defined(_M_X64)
  _mm_prefetch(static_cast<const char*>(address), Nearness == 3 ? _MM_HINT_T0 : _MM_HINT_T1);
#endif
}

/// The same at an offset in bytes, which may lead outside the array.
inline void prefetch_near(const void* address, std::ptrdiff_t offset) {
  prefetch(std::bit_cast<const void*>(std::bit_cast<std::intptr_t>(address) + offset));
}

/// For a pass that is about to read these bytes, fetches those a page on. The processor does not
/// look past the end of a page by itself.
inline void fetch_ahead(const void* first, std::ptrdiff_t bytes) {
  for (std::ptrdiff_t done = 0; done < bytes; done += 64) prefetch_near(first, done + 4096);
}

}  // namespace lowroad

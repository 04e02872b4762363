// The passes over a list of manholes. They are plain loops with no branch, which the compiler
// vectorises for each target.

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "kernels/tracks/tracks.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE::manholes {
namespace {

HWY_INLINE std::uint32_t little_word(const std::uint8_t* bytes) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  if constexpr (std::endian::native == std::endian::little) return word;
  return word << 24U | (word << 8U & 0xFF0000U) | (word >> 8U & 0xFF00U) | word >> 24U;
}

}  // namespace

inline bool manholes_within(std::span<const std::int32_t> manholes, std::int32_t lanes) {
  std::uint32_t highest = 0;  // Unsigned, so that a negative lane is too high.
  for (const std::int32_t lane : manholes)
    highest = std::max(highest, static_cast<std::uint32_t>(lane));
  return highest <= static_cast<std::uint32_t>(lanes);
}

inline void pack_manholes(const std::int32_t* manholes, std::span<std::uint16_t> packed) {
  // Narrowing first lets each later step handle four times as many points.
  std::array<std::uint8_t, 4 * most_packed + 4> bytes;
  const std::size_t count = packed.size();
  std::fill_n(bytes.begin(), 4, static_cast<std::uint8_t>(manholes[0]));
  for (std::size_t at = 0; at < 4 * count; ++at)
    bytes[at + 4] = static_cast<std::uint8_t>(manholes[at + 1]);
  std::uint16_t* const out = packed.data();
  for (std::size_t at = 0; at < count; ++at) {
    const auto before = little_word(&bytes[4 * at]);
    const auto four = little_word(&bytes[4 * at + 4]);
    // The product gathers the low two bits of each byte in its top byte.
    out[at] = static_cast<std::uint16_t>((four * 0x0104'1040U >> 24U) << 2U | before >> 24U);
  }
}

}  // namespace lowroad::HWY_NAMESPACE::manholes
HWY_AFTER_NAMESPACE();

// The fast path through a track: single digits, evenly spaced.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "io/tracks/track_tokens.hpp"

namespace lowroad {
namespace {

/// Whether `text` is `Count` times a gap and a digit, and then another gap. It has no branch, so
/// that the compiler can vectorise it.
template <std::size_t Stride, std::size_t Count>
bool read_group(const char* text, char separator, std::uint8_t most, std::int32_t* __restrict out) {
  // Each unit's last two bytes are read as one word, less the word for a gap and a "0".
  constexpr unsigned digit_shift = std::endian::native == std::endian::little ? 8 : 0;
  const auto zero = std::bit_cast<std::uint16_t>(std::array{Stride == 3 ? ' ' : separator, '0'});
  std::uint16_t gaps = 0;
  std::int16_t highest = 0;
  bool parted = text[Stride * Count] == separator;
  for (std::size_t index = 0; index < Count; ++index) {
    std::uint16_t word = 0;
    std::memcpy(&word, text + Stride * index + Stride - 2, sizeof word);
    word ^= zero;
    const auto digit = static_cast<std::int16_t>(word >> digit_shift & 0xFFU);
    gaps |= word;
    highest = std::max(highest, digit);
    out[index] = digit;
  }
  for (std::size_t index = 0; Stride == 3 && index < Count; ++index)
    parted &= text[Stride * index] == separator;
  return parted && (gaps & ~(0xFFU << digit_shift)) == 0 && highest <= most;
}

template <std::size_t Stride>
std::size_t read_run(std::string_view& text, std::span<std::int32_t> out, std::uint8_t most) {
  const std::size_t room = std::min(out.size(), (text.size() - 1) / Stride);
  const char separator = text.front();
  std::size_t count = 0;
  const auto read_while_even = [&]<std::size_t Count>(std::size_t limit) {
    while (count + Count <= limit &&
           read_group<Stride, Count>(&text[Stride * count], separator, most, &out[count])) {
      count += Count;
    }
  };
  // A few single steps first, so that uneven text does not pay for a whole group at every number.
  constexpr std::size_t trial = 8;
  read_while_even.template operator()<1>(std::min(room, trial));
  if (count == trial) {
    read_while_even.template operator()<128>(room);
    read_while_even.template operator()<16>(room);
    read_while_even.template operator()<1>(room);
  }
  text.remove_prefix(Stride * count);
  return count;
}

}  // namespace

std::size_t TrackTokens::read_digits(std::span<std::int32_t> out, std::int32_t most) {
  if (rest_.size() < 2) return 0;
  // Any separator but the line's own is left for `next` to judge.
  if (rest_[0] != ' ' && (line_separator_ == 0 || rest_[0] != line_separator_)) return 0;
  const auto digit = static_cast<std::uint8_t>(std::min(most, 9));
  return rest_[1] == ' ' ? read_run<3>(rest_, out, digit) : read_run<2>(rest_, out, digit);
}

}  // namespace lowroad

#include "io/common/whole_numbers.hpp"

#include <bit>
#include <cstring>
#include <limits>

#include "base/strings.hpp"
#include "io/common/grid_builder.hpp"

namespace lowroad {
namespace {

constexpr std::uint64_t highest_whole = std::numeric_limits<std::int32_t>::max();

struct Digits {
  std::uint64_t value = 0;
  std::size_t count = 0;
};

/// Stops after more digits than a 32-bit number has.
Digits digits_one_by_one(const char* place, const char* end) {
  Digits digits;
  for (; place != end && is_digit(*place) && digits.count < 12; ++place, ++digits.count) {
    digits.value = digits.value * 10 + static_cast<std::uint64_t>(*place - '0');
  }
  return digits;
}

// The lengths of numbers cannot be predicted, so eight bytes are taken at once with no branch on
// them. The digits are shifted to the top, and then summed in pairs, in fours and as a whole.
Digits digits_at(const char* place, const char* end) {
  if (std::endian::native != std::endian::little || end - place < 8)
    return digits_one_by_one(place, end);
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, place, sizeof bytes);
  bytes ^= each_byte * '0';
  const std::uint64_t others = ((bytes + each_byte * (0x80 - 10)) | bytes) & each_byte * 0x80;
  const auto count = static_cast<std::size_t>(std::countr_zero(others)) / 8;
  if (count == 0 || others == 0) return digits_one_by_one(place, end);
  bytes <<= 64 - 8 * count;
  bytes = (bytes * 10 + (bytes >> 8U)) & 0x00FF00FF00FF00FF;
  bytes = (bytes * 100 + (bytes >> 16U)) & 0x0000FFFF0000FFFF;
  return {(bytes * 10'000 + (bytes >> 32U)) & 0xFFFFFFFF, count};
}

}  // namespace

std::span<std::int32_t> WholeNumbers::parse(std::string_view line, char separator) {
  if (const std::size_t most = line.size() / 2 + 1; most > capacity_) {
    numbers_.reset(new std::int32_t[most]);
    capacity_ = most;
  }
  std::int32_t* next = numbers_.get();
  const char* const end = line.data() + line.size();
  for (const char* place = line.data(); place != end;) {
    if (*place == ' ') {
      ++place;
      continue;
    }
    // In a grid of single digits this branch is predicted, so no number waits for the last one.
    if (end - place > 1 && place[1] == separator && is_digit(*place)) {
      *next++ = *place - '0';
      place += 2;
      continue;
    }
    if (is_digit(*place)) {
      const Digits digits = digits_at(place, end);
      if (digits.value > highest_whole) return {};
      *next++ = static_cast<std::int32_t>(digits.value);
      place += digits.count;
    } else if (*place == '-') {
      const Digits digits = digits_at(++place, end);
      if (digits.count == 0 || digits.value > highest_whole) return {};
      *next++ = -static_cast<std::int32_t>(digits.value);
      place += digits.count;
    } else if ((*place == '#' || *place == 'X') && marks_ == Marks::walls) {
      *next++ = GridBuilder::whole_wall;
      ++place;
    } else {
      return {};
    }
    if (place != end && *place++ != separator) return {};
  }
  return {numbers_.get(), next};
}

}  // namespace lowroad

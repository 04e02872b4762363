#include "io/common/tiff_header.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace lowroad {
namespace {

constexpr bool is_little_endian = std::endian::native == std::endian::little;

/// Where the low `width` bytes of `number` are.
char* low_bytes(std::uint64_t& number, std::size_t width) {
  return reinterpret_cast<char*>(&number) + (is_little_endian ? 0 : sizeof number - width);
}

}  // namespace

std::optional<TiffHeader> TiffHeader::of(std::string bytes, std::size_t tiles) {
  const auto holds = [&](std::uint64_t place, std::uint64_t count) {
    return place <= bytes.size() && count <= bytes.size() - place;
  };
  const auto number_at = [&](std::uint64_t place, std::size_t width) {
    std::uint64_t number = 0;
    if (holds(place, width)) std::memcpy(low_bytes(number, width), &bytes[place], width);
    return number;
  };
  const std::uint64_t version = number_at(2, 2);
  if (!bytes.starts_with(is_little_endian ? "II" : "MM") || (version != 42 && version != 43))
    return std::nullopt;
  // A directory is a count, and then for each tag its type, its count, and its values or their
  // place.
  const std::size_t word = version == 43 ? 8 : 4;
  const std::size_t count_width = version == 43 ? 8 : 2;
  const std::size_t entry_size = 4 + 2 * word;
  const std::uint64_t directory = number_at(word, word);
  std::uint64_t left = number_at(directory, count_width);
  TiffHeader header;
  for (std::uint64_t entry = directory + count_width; left-- > 0 && holds(entry, entry_size);
       entry += entry_size) {
    constexpr std::uint64_t tile_offsets = 324;
    constexpr std::uint64_t tile_byte_counts = 325;
    const std::uint64_t tag = number_at(entry, 2);
    if (tag != tile_offsets && tag != tile_byte_counts) continue;
    const std::uint64_t type = number_at(entry + 2, 2);
    const std::size_t width = type == 3 ? 2 : type == 4 ? 4 : type == 16 ? 8 : 0;
    const std::uint64_t size = std::uint64_t{tiles} * width;
    const std::uint64_t place = size <= word ? entry + 4 + word : number_at(entry + 4 + word, word);
    if (number_at(entry + 4, word) != tiles || !holds(place, size)) return std::nullopt;
    (tag == tile_offsets ? header.offsets_ : header.byte_counts_) = {
        static_cast<std::size_t>(place), width};
  }
  if (header.offsets_.width == 0 || header.byte_counts_.width == 0) return std::nullopt;
  header.bytes_ = std::move(bytes);
  return header;
}

std::optional<std::string> TiffHeader::with_tiles(std::span<const std::size_t> sizes) const {
  std::string bytes = bytes_;
  const auto put = [&](List list, std::size_t tile, std::uint64_t number) {
    std::memcpy(&bytes[list.place + tile * list.width], low_bytes(number, list.width), list.width);
    return std::cmp_less_equal(std::bit_width(number), 8 * list.width);
  };
  std::uint64_t offset = bytes.size();
  for (std::size_t tile = 0; tile < sizes.size(); offset += sizes[tile++]) {
    if (!put(offsets_, tile, offset) || !put(byte_counts_, tile, sizes[tile])) return std::nullopt;
  }
  return bytes;
}

}  // namespace lowroad

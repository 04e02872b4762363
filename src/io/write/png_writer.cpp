// libpng compresses a picture as one stream on one thread, which took most of a small job's time.
// Here each band of rows is compressed alone, and the bands join into one stream.

#include "io/write/grid_writers.hpp"

#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>

#include "io/write/in_order.hpp"
#include "platform/limits.hpp"

namespace lowroad {
namespace {

constexpr int pixels_a_png_band = 1 << 16;

std::string big_endian(std::uint64_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
          static_cast<char>(number >> 8U), static_cast<char>(number)};
}

const Bytef* zlib_bytes(const std::string& text) {
  return reinterpret_cast<const Bytef*>(text.data());
}

/// `body` is a chunk's name and then its data.
std::string png_chunk(const std::string& body) {
  return big_endian(body.size() - 4) + body + big_endian(crc32_z(0, zlib_bytes(body), body.size()));
}

// A picture has few colours, which compress best as they are. A row that repeats the last is given
// as its difference from that.
std::string filtered_rows(const Image& image, int top, int rows) {
  static_assert(sizeof(Rgb) == 3);
  const auto size = 3 * static_cast<std::size_t>(image.width);
  const auto row_at = [&](int y) {
    return std::string_view(reinterpret_cast<const char*>(image.pixels.data()) + y * size, size);
  };
  std::string bytes;
  bytes.reserve((size + 1) * rows);
  for (int y = top; y < top + rows; ++y) {
    if (y > 0 && row_at(y) == row_at(y - 1)) {
      bytes.append(1, '\2').append(size, '\0');
    } else {
      bytes.append(1, '\0').append(row_at(y));
    }
  }
  return bytes;
}

/// Blocks that end on a whole byte and leave the stream open.
std::string deflated(const std::string& bytes) {
  z_stream stream{};
  if (deflateInit2(&stream, 1, Z_DEFLATED, -15, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> end(&stream, deflateEnd);
  std::string blocks(deflateBound(&stream, bytes.size()) + 16, '\0');
  stream.next_in = const_cast<Bytef*>(zlib_bytes(bytes));
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(blocks.data());
  stream.avail_out = static_cast<uInt>(blocks.size());
  deflate(&stream, Z_SYNC_FLUSH);
  blocks.resize(stream.total_out);
  return blocks;
}

}  // namespace

void write_png(Output& output, const Image& image, int most_threads) {
  using namespace std::string_literals;
  output.write(
      "\x89PNG\r\n\x1a\n" +
      png_chunk("IHDR" + big_endian(image.width) + big_endian(image.height) + "\x08\x02\0\0\0"s) +
      png_chunk("sRGB\0"s) + png_chunk("IDAT\x78\x01"));
  const int band_rows = pixels_a_png_band / image.width + 1;
  struct Checksum {
    uLong value;
    z_off_t size;
  };
  std::vector<Checksum> checksums(static_cast<std::size_t>((image.height - 1) / band_rows + 1));
  write_in_order(output, checksums.size(), threads_allowed(most_threads, image.pixels.size()),
                 [&](std::size_t band, std::string& space) -> std::string_view {
                   const int top = static_cast<int>(band) * band_rows;
                   const std::string rows =
                       filtered_rows(image, top, std::min(band_rows, image.height - top));
                   checksums[band] = {adler32_z(1, zlib_bytes(rows), rows.size()),
                                      static_cast<z_off_t>(rows.size())};
                   return space = png_chunk("IDAT" + deflated(rows));
                 });
  uLong checksum = 1;
  for (const auto [value, size] : checksums) checksum = adler32_combine(checksum, value, size);
  // An empty block ends the stream.
  output.write(png_chunk("IDAT\x03\0"s + big_endian(checksum)) + png_chunk("IEND"));
}

}  // namespace lowroad

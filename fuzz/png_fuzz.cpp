// Any bytes read as a grid or fail with a message. Random bytes never pass PNG's checksums, so they
// are also wrapped as the header, palette, transparency and pixels of a sound file.

#include <zlib.h>

#include "io/grid/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

namespace {

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
          static_cast<char>(number >> 8U), static_cast<char>(number)};
}

std::string chunk(std::string_view kind, std::string_view body) {
  const std::string named = fuzz::after(kind, body);
  return big_endian(body.size()) + named +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(named.data()), named.size()));
}

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
            reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), 0);
  return packed.substr(0, size);
}

void read(const std::string& chunks) {
  fuzz::attempt([&] { return fuzz::costs_in(read_png("fuzz", "\x89PNG\r\n\x1a\n" + chunks)); });
}

}  // namespace

LOWROAD_FUZZ(bytes) {
  read(std::string(bytes));
  if (bytes.size() < 18) return;
  const auto choice = [&](std::size_t place, unsigned count) {
    return static_cast<unsigned char>(bytes[place]) % count;
  };
  const std::string form{static_cast<char>(1U << choice(2, 5)), static_cast<char>(choice(3, 7)), 0,
                         0, static_cast<char>(choice(4, 2))};
  read(chunk("IHDR", big_endian(choice(0, 20)) + big_endian(choice(1, 20)) + form) +
       chunk("PLTE", bytes.substr(6, 6)) + chunk("tRNS", bytes.substr(12, choice(5, 7))) +
       chunk("IDAT", deflated(bytes.substr(18))) + chunk("IEND", ""));
}

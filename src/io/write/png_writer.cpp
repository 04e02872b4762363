#include "io/write/grid_writers.hpp"

#include <png.h>

#include "base/failure.hpp"

namespace lowroad {

void write_png(Output& output, const Image& image) {
  static_assert(sizeof(Rgb) == 3);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.width);
  png.height = static_cast<png_uint_32>(image.height);
  png.format = PNG_FORMAT_RGB;
  png.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  const std::unique_ptr<char[]> bytes(new char[size]);
  if (png_image_write_to_memory(&png, bytes.get(), &size, 0, image.pixels.data(), 0, nullptr) ==
      0) {
    throw Failure(output.name(), std::string("cannot make the picture: ") + png.message);
  }
  output.write({bytes.get(), size});
}

}  // namespace lowroad

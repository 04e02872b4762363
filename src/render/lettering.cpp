#include "render/lettering.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include "base/failure.hpp"
#include "base/utf8.hpp"
#include "render/palette.hpp"

namespace lowroad {

/// The build makes this from the font's file.
extern const unsigned char font_bytes[];

namespace {

const stbtt_fontinfo& typeface() {
  static const stbtt_fontinfo face = [] {
    stbtt_fontinfo read{};
    stbtt_InitFont(&read, font_bytes, 0);
    return read;
  }();
  return face;
}

/// Calls `visit(code, x)` for each letter, and returns where the last one ends.
template <typename Visit>
float set_line(std::string_view text, float scale, const Visit& visit) {
  float x = 0;
  for (int before = 0; !text.empty();) {
    const Character letter = first_character(text);
    text.remove_prefix(letter.size);
    const auto code = static_cast<int>(letter.code);
    x += scale * static_cast<float>(stbtt_GetCodepointKernAdvance(&typeface(), before, code));
    visit(code, x);
    int advance = 0;
    stbtt_GetCodepointHMetrics(&typeface(), code, &advance, nullptr);
    x += scale * static_cast<float>(advance);
    before = code;
  }
  return x;
}

float scale_for(int size) {
  return stbtt_ScaleForPixelHeight(&typeface(), static_cast<float>(size));
}

}  // namespace

int Lettering::width_of(std::string_view text) const {
  return static_cast<int>(std::ceil(set_line(text, scale_for(size_), [](int, float) {})));
}

void Lettering::write(Image& image, Pixel corner, std::string_view text, Rgb colour) const {
  const float scale = scale_for(size_);
  const int baseline = corner.y + size_ * 4 / 5;
  set_line(text, scale, [&](int code, float x) {
    Pixel size;
    Pixel offset;
    unsigned char* const cover =
        stbtt_GetCodepointBitmapSubpixel(&typeface(), scale, scale, x - std::floor(x), 0, code,
                                         &size.x, &size.y, &offset.x, &offset.y);
    for (int at = 0; cover != nullptr && at < size.x * size.y; ++at) {
      const Pixel to{corner.x + static_cast<int>(x) + offset.x + at % size.x,
                     baseline + offset.y + at / size.x};
      if (image.contains(to.x, to.y))
        image.at(to.x, to.y) = mixed(image.at(to.x, to.y), colour, cover[at] / 255.0);
    }
    stbtt_FreeBitmap(cover, nullptr);
  });
}

void Lettering::write_edged(Image& image, Pixel corner, std::string_view text) const {
  for (int down = -2; down <= 2; ++down) {
    for (int across = -2; across <= 2; ++across) {
      if (std::abs(down * across) < 4)
        write(image, {corner.x + across, corner.y + down}, text, outline_colour);
    }
  }
  write(image, corner, text, ink_colour);
}

std::string as_label(std::string_view text) {
  constexpr int most_letters = 28;
  std::size_t size = 0;
  for (int count = 0; count < most_letters && size < text.size(); ++count)
    size += first_character(text.substr(size)).size;
  return escaped(text.substr(0, size)) + (size < text.size() ? "…" : "");
}

}  // namespace lowroad

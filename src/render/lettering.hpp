#pragma once

#include <string>
#include <string_view>

#include "render/image.hpp"

namespace lowroad {

/// Writes UTF-8 text in DejaVu Sans.
class Lettering {
 public:
  /// `size` is the height of a line in pixels.
  explicit Lettering(int size) : size_(size) {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int width_of(std::string_view text) const;
  /// `corner` is the line's top left.
  void write(Image& image, Pixel corner, std::string_view text, Rgb colour) const;
  /// In ink with a white edge, which reads on any ground.
  void write_edged(Image& image, Pixel corner, std::string_view text) const;

 private:
  int size_;
};

/// A user's text, on one line and short enough for a label.
std::string as_label(std::string_view text);

}  // namespace lowroad

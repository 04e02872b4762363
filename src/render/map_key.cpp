#include "render/map_key.hpp"

#include <algorithm>
#include <cmath>

#include "base/rounding.hpp"
#include "render/canvas.hpp"
#include "render/palette.hpp"

namespace lowroad {
namespace {

constexpr int narrowest_key = 560;
constexpr Rgb frame_colour{120, 120, 126};

/// The greatest 1, 2 or 5 times a power of ten that is at most `number`.
double round_below(double number) {
  const double power = std::pow(10, std::floor(std::log10(number)));
  return power * (number >= 5 * power ? 5 : number >= 2 * power ? 2 : 1);
}

/// The ends of a scale, and then round values between them, the roundest first.
std::vector<double> ticks_of(const Overview& ramp) {
  std::vector<double> ticks{ramp.low(), ramp.high()};
  const double step = round_below((ramp.high() - ramp.low()) / 4);
  for (int count = 1; count <= 12 && !ramp.is_bent(); ++count)
    ticks.push_back((std::floor(ramp.low() / step) + count) * step);
  for (const double factor : {1.0, 5.0, 2.0}) {
    for (int down = 0; down < 4 && ramp.is_bent(); ++down)
      ticks.push_back(factor * std::pow(10, std::floor(std::log10(ramp.high())) - down));
  }
  std::erase_if(ticks, [&](double tick) { return !(tick >= ramp.low() && tick <= ramp.high()); });
  return ticks;
}

/// Draws from the top of `sheet` down.
class KeyDrawer {
 public:
  KeyDrawer(Image& sheet, const Lettering& lettering)
      : sheet_(sheet), lettering_(lettering), em_(lettering.size()) {}

  /// Returns the height that it took.
  int draw(const MapKey& key) {
    const int room = sheet_.width - 2 * em_;
    lettering_.write(sheet_, {em_, 0}, key.caption, ink_colour);
    int top = em_ * 3 / 2;
    if (key.ramp != nullptr) draw_ramp(*key.ramp, top, std::min(room * 3 / 5, 26 * em_));
    const bool has_bar = std::isnormal(key.pixel_length);
    if (has_bar) draw_scale_bar(key, top, room / 4);
    if (key.ramp != nullptr) top += em_ * 3;
    const int bar_bottom = has_bar ? em_ * (key.is_square ? 4 : 5) : 0;
    int left = em_;
    for (const Swatch& swatch : key.swatches) {
      const int width = em_ * 3 / 2 + lettering_.width_of(swatch.name);
      if (left > em_ && left + width > em_ + (top < bar_bottom ? room * 2 / 3 : room)) {
        left = em_;
        top += em_ * 3 / 2;
      }
      draw_swatch(swatch, {left, top});
      left += width + em_ * 3 / 2;
    }
    return std::max(top + (key.swatches.empty() ? 0 : em_), bar_bottom) + em_;
  }

 private:
  void framed(Pixel corner, int across, int down, Rgb colour) {
    sheet_.fill(corner, across, down, frame_colour);
    sheet_.fill({corner.x + 1, corner.y + 1}, across - 2, down - 2, colour);
  }

  void draw_ramp(const Overview& ramp, int top, int width) {
    // Values rise to the right, even where the high ones are the cheap ones.
    const bool is_reversed = ramp.level_of(ramp.low()) > 0.5;
    const auto turned = [&](double level) { return is_reversed ? 1 - level : level; };
    framed({em_ - 1, top - 1}, width + 2, em_ + 2, paper_colour);
    for (int x = 0; x < width; ++x)
      sheet_.fill({em_ + x, top}, 1, em_, cost_colour(turned(x / (width - 1.0))));
    std::vector<std::pair<int, int>> taken;
    const double spread =
        std::max(std::abs(ramp.low()), std::abs(ramp.high())) / (ramp.high() - ramp.low());
    const int digits = 3 + static_cast<int>(std::clamp(std::log10(spread), 0.0, 12.0));
    for (const double tick : ticks_of(ramp)) {
      const int x = em_ + static_cast<int>(turned(ramp.level_of(tick)) * (width - 1));
      const std::string text =
          rounded_text(tick, digits) + (tick == ramp.high() && ramp.is_clipped() ? "+" : "");
      const int size = lettering_.width_of(text);
      const int left = std::max(x - size / 2, em_ / 2);
      const auto crowds = [&](std::pair<int, int> other) {
        return left < other.second + em_ && other.first < left + size + em_;
      };
      if (std::ranges::any_of(taken, crowds)) continue;
      taken.emplace_back(left, left + size);
      sheet_.fill({x, top + em_}, 1, em_ / 3, ink_colour);
      lettering_.write(sheet_, {left, top + em_ * 4 / 3}, text, ink_colour);
    }
  }

  void draw_scale_bar(const MapKey& key, int top, int room) {
    const double length = round_below(room * key.pixel_length);
    const auto width = static_cast<int>(std::lround(length / key.pixel_length));
    const int right = sheet_.width - em_;
    sheet_.fill({right - width, top + em_ / 2}, width, em_ / 2, ink_colour);
    sheet_.fill({right - width / 2, top + em_ / 2 + 1}, width / 2 - 1, em_ / 2 - 2, paper_colour);
    const bool is_far = key.length_unit == "m" && length >= 1000;
    const auto write_right = [&](int y, const std::string& text) {
      lettering_.write(sheet_, {right - lettering_.width_of(text), y}, text, ink_colour);
    };
    write_right(top + em_ * 4 / 3, rounded_text(is_far ? length / 1000 : length, 3) + ' ' +
                                       (is_far                    ? "km"
                                        : key.length_unit.empty() ? "map units"
                                                                  : key.length_unit));
    if (!key.is_square) write_right(top + em_ * 7 / 3, "across the middle");
  }

  void draw_swatch(const Swatch& swatch, Pixel corner) {
    using Look = Swatch::Look;
    const Pixel centre{corner.x + em_ / 2, corner.y + em_ / 2};
    if (swatch.look == Look::patch) framed(corner, em_, em_, swatch.colour);
    if (swatch.look == Look::line)
      sheet_.fill({corner.x, centre.y - em_ / 10}, em_, em_ / 5, swatch.colour);
    if (swatch.look == Look::disc || swatch.look == Look::square)
      draw_marker(sheet_, centre, em_ / 3.0,
                  swatch.look == Look::disc ? Marker::disc : Marker::square, swatch.colour);
    lettering_.write(sheet_, {corner.x + (swatch.look == Look::none ? 0 : em_ * 3 / 2), corner.y},
                     swatch.name, ink_colour);
  }

  Image& sheet_;
  const Lettering& lettering_;
  int em_;
};

void paste(Image& sheet, Pixel corner, const Image& piece) {
  for (int y = 0; y < piece.height; ++y) {
    std::copy_n(&piece.pixels[static_cast<std::size_t>(y) * piece.width], piece.width,
                &sheet.at(corner.x, corner.y + y));
  }
}

}  // namespace

Lettering lettering_for(int width, int height) {
  return Lettering(std::clamp(
      std::min(std::max(width, height) / 52, std::max(width, narrowest_key) / 36), 15, 36));
}

Image with_key(const Image& map, const MapKey& key) {
  const Lettering lettering = lettering_for(map.width, map.height);
  const int margin = lettering.size();
  const int width =
      std::max({map.width, narrowest_key, lettering.width_of(key.caption)}) + 2 * margin;
  Image trial(width, 0);
  Image panel(width, KeyDrawer(trial, lettering).draw(key), paper_colour);
  KeyDrawer(panel, lettering).draw(key);
  Image sheet(width, map.height + 2 * margin + panel.height, paper_colour);
  const Pixel corner{(width - map.width) / 2, margin};
  sheet.fill({corner.x - 1, corner.y - 1}, map.width + 2, map.height + 2, frame_colour);
  paste(sheet, corner, map);
  paste(sheet, {0, map.height + 2 * margin}, panel);
  return sheet;
}

}  // namespace lowroad

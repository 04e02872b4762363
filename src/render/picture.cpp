#include "render/picture.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graph/grid.hpp"
#include "render/palette.hpp"

namespace lowroad {
namespace {

// So that a single long row still has room for its route.
constexpr int shortest_side = 24;
// More ends than this are an area, not points to mark.
constexpr std::size_t most_marks = 64;

struct Pixel {
  int x = 0;
  int y = 0;

  [[maybe_unused]] friend bool operator==(Pixel, Pixel) = default;  // Clang 14 misses uses by !=.
};

enum class Marker : bool { disc, square };

class Canvas {
 public:
  Canvas(const Overview& overview, int longest_side)
      : overview_(overview),
        zoom_(std::clamp(longest_side * 3 / 5 / std::max(overview.rows(), overview.cols()), 1, 96)),
        across_(std::max(zoom_, (shortest_side - 1) / overview.cols() + 1)),
        down_(std::max(zoom_, (shortest_side - 1) / overview.rows() + 1)),
        image_(overview.cols() * across_, overview.rows() * down_),
        stroke_(std::max({1.0, std::max(image_.width, image_.height) / 600.0, zoom_ / 9.0})) {}

  template <typename Colour>
  void fill(Colour colour_of) {
    for (Cell block; block.row < overview_.rows(); ++block.row) {
      for (block.col = 0; block.col < overview_.cols(); ++block.col) {
        const Rgb colour = colour_of(block);
        for (int y = block.row * down_; y < (block.row + 1) * down_; ++y) {
          std::fill_n(&image_.at(block.col * across_, y), across_, colour);
        }
      }
    }
  }

  /// A white edge keeps the line visible on every colour, unless it would hide a maze's walls.
  void draw_route(std::span<const Cell> route) {
    const bool crowded =
        route.size() / overview_.step() > 20U * (overview_.rows() + overview_.cols());
    if (!crowded) trace(route, stroke_ * 1.3 + 0.8, outline_colour);
    trace(route, crowded ? std::min(stroke_, zoom_ / 2.0) : stroke_, route_colour);
  }

  void mark(std::span<const Cell> cells, Marker shape, Rgb colour) {
    if (cells.size() > most_marks) return;
    const double radius = std::max(stroke_ * 2.4, std::max(image_.width, image_.height) / 110.0);
    const int margin = static_cast<int>(radius * 1.25) + 1;
    const auto inside = [margin](int place, int side) {
      return side > 2 * margin ? std::clamp(place, margin, side - 1 - margin) : place;
    };
    for (const Cell cell : cells) {
      const Pixel centre = centre_of(cell);
      const Pixel shown{inside(centre.x, image_.width), inside(centre.y, image_.height)};
      stamp(shown, radius * 1.25 + 0.5, shape, outline_colour);
      stamp(shown, radius, shape, colour);
    }
  }

  Image take() { return std::move(image_); }

 private:
  [[nodiscard]] Pixel centre_of(Cell cell) const {
    const Cell block = overview_.block_of(cell);
    return {block.col * across_ + across_ / 2, block.row * down_ + down_ / 2};
  }

  void stamp(Pixel centre, double radius, Marker shape, Rgb colour) {
    const auto reach = static_cast<int>(shape == Marker::disc ? radius : radius * 0.9);
    for (int y = std::max(centre.y - reach, 0); y <= std::min(centre.y + reach, image_.height - 1);
         ++y) {
      const double rise = y - centre.y;
      const int half = shape == Marker::disc
                           ? static_cast<int>(std::sqrt(radius * radius - rise * rise))
                           : reach;
      const int left = std::max(centre.x - half, 0);
      std::fill_n(&image_.at(left, y), std::min(centre.x + half, image_.width - 1) - left + 1,
                  colour);
    }
  }

  void trace(std::span<const Cell> route, double radius, Rgb colour) {
    Pixel last = centre_of(route.front());
    Cell before = route.front();
    for (const Cell cell : route) {
      const Pixel next = centre_of(cell);
      if (crosses_the_wrap(std::exchange(before, cell), cell)) {
        stamp(last = next, radius, Marker::disc, colour);
      }
      const int steps = std::max(std::abs(next.x - last.x), std::abs(next.y - last.y));
      for (int step = 1; step <= steps; ++step) {
        stamp(
            {last.x + (next.x - last.x) * step / steps, last.y + (next.y - last.y) * step / steps},
            radius, Marker::disc, colour);
      }
      last = next;
    }
  }

  const Overview& overview_;
  int zoom_;
  int across_;
  int down_;
  Image image_;
  double stroke_;
};

}  // namespace

Image route_picture(const Ground& ground, std::span<const Cell> route, int longest_side) {
  const Overview costs(ground, longest_side, longest_side);
  Canvas canvas(costs, longest_side);
  canvas.fill([&](Cell block) { return costs.colour(block, wall_colour); });
  if (!route.empty()) {
    canvas.draw_route(route);
    canvas.mark(route.first(1), Marker::disc, start_colour);
    canvas.mark(route.last(1), Marker::square, goal_colour);
  }
  return canvas.take();
}

Image field_picture(const Ground& totals, const Ground& ground, std::span<const Cell> starts,
                    std::span<const Cell> goals, int longest_side) {
  const Overview costs(ground, longest_side, longest_side);
  const Overview field(totals, longest_side, longest_side);
  Canvas canvas(field, longest_side);
  canvas.fill([&](Cell block) {
    // Unreached ground keeps a trace of its costs, so that a corridor can be placed on the map.
    const Rgb blank = mixed(blank_colour, wall_colour, costs.level(block) / 4);
    const Rgb open = field.walled(block) < 1 ? cost_colour(field.level(block)) : blank;
    return mixed(open, wall_colour, costs.walled(block));
  });
  canvas.mark(starts, Marker::disc, start_colour);
  canvas.mark(goals, Marker::square, goal_colour);
  return canvas.take();
}

}  // namespace lowroad

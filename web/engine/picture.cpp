#include "picture.hpp"

#include <algorithm>

#include "graph/numbers.hpp"

namespace lowroad::web {
namespace {

/// The least and the greatest below `wall`. Several of each are kept, so that none waits.
template <typename T>
std::pair<T, T> range_below(std::span<const T> values, T wall) {
  constexpr std::size_t ways = 32 / sizeof(T);
  std::array<T, ways> lows{};
  std::array<T, ways> highs{};
  lows.fill(wall);
  const auto take = [&](std::size_t way, T value) {
    lows[way] = std::min(lows[way], value);
    highs[way] = std::max(highs[way], value < wall ? value : T{});
  };
  std::size_t at = 0;
  for (; at + ways <= values.size(); at += ways) {
    for (std::size_t way = 0; way < ways; ++way) take(way, values[at + way]);
  }
  for (; at < values.size(); ++at) take(0, values[at]);
  return {std::ranges::min(lows), std::ranges::max(highs)};
}

}  // namespace

template <typename T>
std::span<const T> Picture::shown(const T* all, std::vector<T>& space) const {
  if (height == rows_ && width == cols_) return {all, pixels.size()};
  for (std::int64_t row = 0; row < height; ++row) {
    const T* const line = all + row * rows_ / height * cols_;
    for (std::int64_t col = 0; col < width; ++col) space.push_back(line[col * cols_ / width]);
  }
  return space;
}

template <typename T>
void Picture::shade_all(const T* all, T wall) {
  std::vector<T> space;
  const std::span<const T> costs = shown(all, space);
  const std::pair<T, T> range = range_below(costs, wall);
  const double span = range.second > range.first ? range.second - range.first : 1;
  const double step = std::min((shades - 1) / span, 1e300);
  shades_.resize(costs.size());
  std::ranges::transform(costs, shades_.data(), [=](T cost) {
    return static_cast<std::uint8_t>(cost == wall ? shades : (cost - range.first) * step);
  });
}

void Picture::shade(const GridView& costs) {
  rows_ = costs.rows();
  cols_ = costs.cols();
  height = std::min(costs.rows(), widest);
  width = std::min(costs.cols(), widest);
  pixels.resize(static_cast<std::size_t>(height) * width);
  if (costs.type() == CostType::u8)
    shade_all(static_cast<const std::uint8_t*>(costs.origin()), wall_byte);
  else
    shade_all(static_cast<const double*>(costs.origin()), infinity);
}

void Picture::colour(std::span<const double> totals, bool shows_field) {
  std::vector<double> space;
  totals = shown(totals.data(), space);
  farthest = range_below(totals, infinity).second;
  const double reach = shows_field ? farthest : -1;
  const double step = std::min((levels - 1) / farthest, 1e300);
  std::ranges::transform(totals, shades_, pixels.data(), [&](double total, std::uint8_t darkness) {
    return palette[static_cast<int>(total <= reach ? total * step : levels) * (shades + 1) +
                   darkness];
  });
}

}  // namespace lowroad::web

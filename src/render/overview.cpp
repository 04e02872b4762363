#include "render/overview.hpp"

#include <algorithm>
#include <cmath>

#include "graph/walls.hpp"
#include "render/palette.hpp"

namespace lowroad {
namespace {

constexpr int most_samples_a_side = 4;

int divided_up(int count, int unit) { return (count - 1) / unit + 1; }

/// Up to `most_samples_a_side` places in a block. They come in neighbouring pairs, since an even
/// spacing could land on only the walls of a maze.
std::vector<int> samples_in(int block, int step, int side) {
  const int first = block * step;
  const int size = std::min(step, side - first);
  std::vector<int> places;
  places.reserve(most_samples_a_side);
  for (int index = 0; index < std::min(size, most_samples_a_side); ++index) {
    places.push_back(first +
                     (size <= most_samples_a_side ? index : index / 2 * (size / 2) + index % 2));
  }
  return places;
}

}  // namespace

Overview::Overview(const Ground& ground, int rows, int cols)
    : holds_speeds_(ground.holds_speeds),
      step_(std::max(divided_up(ground.grid.rows(), rows), divided_up(ground.grid.cols(), cols))),
      rows_(divided_up(ground.grid.rows(), step_)),
      cols_(divided_up(ground.grid.cols(), step_)) {
  const GridView& grid = ground.grid;
  const Walls walls(grid.type(), ground.walls);
  const Walls nodata(ground.heights.value_or(grid).type(), ground.nodata);
  const auto has_height = [&](Cell cell) {
    return !ground.heights || std::isfinite(nodata.cost_of(ground.heights->at(cell)));
  };
  const Walls given_nodata(ground.given.value_or(grid).type(), ground.given_nodata);
  const auto has_value = [&](Cell cell) {
    return !ground.given || std::isfinite(given_nodata.cost_of(ground.given->at(cell)));
  };
  std::vector<std::vector<int>> columns(static_cast<std::size_t>(cols_));
  for (int col = 0; col < cols_; ++col) columns[col] = samples_in(col, step_, grid.cols());
  blocks_.reserve(columns.size() * rows_);
  for (int block_row = 0; block_row < rows_; ++block_row) {
    const std::vector<int> lines = samples_in(block_row, step_, grid.rows());
    for (const std::vector<int>& places : columns) {
      const auto count = static_cast<double>(lines.size() * places.size());
      double sum = 0;  // Of sixteenths, so that it cannot overflow.
      double open = 0;
      double missing = 0;
      for (const int row : lines) {
        for (const int col : places) {
          const double cost =
              walls.cost_of(read_as_double(grid.type(), address_of(grid, {row, col})));
          if (std::isfinite(cost) && has_height({row, col})) {
            sum += cost / 16;
            ++open;
          } else if (!has_value({row, col}) || !has_height({row, col})) {
            ++missing;
          }
        }
      }
      blocks_.push_back({open > 0 ? sum / open * 16 : 0, static_cast<float>(1 - open / count),
                         static_cast<float>(missing / count)});
    }
  }
  choose_scale();
}

void Overview::choose_scale() {
  std::vector<double> means;
  for (const Block& block : blocks_) {
    if (block.walled < 1) means.push_back(block.mean);
  }
  if (means.empty()) return;
  const auto ranked = [&](double share) {
    const auto place = means.begin() + std::lround(share * static_cast<double>(means.size() - 1));
    std::nth_element(means.begin(), place, means.end());
    return *place;
  };
  low_ = ranked(0);
  high_ = ranked(0.995) > low_ ? ranked(0.995) : ranked(1);
  highest_ = ranked(1);
  // Where most cells are far cheaper than the dearest, a logarithm tells them apart.
  if (ranked(0.5) - low_ < (high_ - low_) / 8) bend_ = 100;
}

void Overview::widen_if_near() {
  if (highest_ - high_ < (high_ - low_) / 5) high_ = highest_;
}

double Overview::level_of(double value) const {
  const double share = high_ > low_ ? std::clamp((value - low_) / (high_ - low_), 0.0, 1.0) : 0;
  const double bent = bend_ > 0 ? std::log1p(bend_ * share) / std::log1p(bend_) : share;
  return holds_speeds_ && high_ > low_ ? 1 - bent : bent;
}

Rgb Overview::colour(Cell block, Rgb wall) const {
  return mixed(cost_colour(level(block)), wall, walled(block));
}

}  // namespace lowroad

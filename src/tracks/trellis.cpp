#include "tracks/trellis.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "graph/words.hpp"
#include "lowroad/error.hpp"

namespace lowroad {
namespace {

// A block stays in the first-level cache between being loaded and being swept.
constexpr std::size_t block_doubles = 2048;
constexpr std::size_t fewest_block_points = 16;

// No track is long enough for smaller costs to add up to the largest double.
constexpr double harmless_cost = 1e280;

bool is_unsigned(CostType type) {
  return with_stored_type(type,
                          []<typename T>(std::type_identity<T>) { return std::is_unsigned_v<T>; });
}

/// Names the first negative cost from column `first` on, of which there is one.
Error negative_cost(const GridView& costs, std::int32_t first, std::int64_t first_point,
                    const Walls& walls) {
  Cell cell{0, first};
  while (walls.cost_of(costs.at(cell)) >= 0) {
    cell = cell.row + 1 < costs.rows() ? Cell{cell.row + 1, cell.col} : Cell{0, cell.col + 1};
  }
  return {Error::Kind::negative_cost, "lane " + std::to_string(cell.row + 1) + " at point " +
                                          index_text(first_point + cell.col - first) +
                                          " has the negative cost " + to_text(costs.at(cell))};
}

}  // namespace

Trellis::Trellis(LaneRules rules, Track::Keep keep, Kernel kernel)
    : rules_(std::move(rules)),
      keep_(keep),
      kernel_(kernel),
      stripes_(stripes_for(kernel, static_cast<std::size_t>(*rules_.lanes))),
      now_{.arrived = Doubles(stripes_.size(), infinity)},
      costs_(stripes_.size()),
      scratch_(rules_.adjacent ? 2 * stripes_.size() : 0) {}

/// Room for the next points: `wanted` of them, or a full block.
std::span<double> Trellis::make_block(std::size_t wanted) {
  const std::size_t size = stripes_.size();
  const std::size_t full = std::max(block_doubles / size / 4 * 4, fewest_block_points);
  const std::size_t doubles = std::min(wanted, full) * size;
  if (costs_.size() < size + doubles) costs_.resize(size + doubles);
  return {&costs_[size], doubles};
}

void Trellis::add(std::span<const std::int32_t> manholes) {
  const std::size_t size = stripes_.size();
  while (!manholes.empty() && !now_.blocked_at) {
    const std::span<double> block = make_block(manholes.size());
    const std::size_t count = block.size() / size;
    std::fill(block.begin(), block.end(), 0.0);
    for (std::size_t point = 0; point < count; ++point) {
      double* const costs = &block[point * size];
      if (manholes[point] != 0) costs[stripes_.place_of(manholes[point] - 1)] = infinity;
      for (std::size_t lane = stripes_.lanes; lane < size; ++lane) {
        costs[stripes_.place_of(lane)] = infinity;
      }
    }
    advance(count);
    manholes = manholes.subspan(count);
  }
}

void Trellis::add(const GridView& costs) {
  const Walls walls(costs.type(), rules_.walls);
  Progress before = now_;
  const Doubles last_costs(costs_.data(), costs_.data() + stripes_.size());
  const std::size_t marked = marks_.size();
  try {
    for (std::int32_t first = 0; first < costs.cols();) {
      const std::span<double> block = make_block(static_cast<std::size_t>(costs.cols() - first));
      const std::size_t count = block.size() / stripes_.size();
      prepare(block, costs, first, walls);
      advance(count);
      first += static_cast<std::int32_t>(count);
      // Once, after the first block, by when any walls of earlier pieces are left behind.
      if (std::cmp_equal(first, count) && walls.ranges().empty()) {
        first += advance_over_bytes(costs, first);
      }
    }
  } catch (...) {
    now_ = std::move(before);
    std::copy(last_costs.begin(), last_costs.end(), costs_.begin());
    marks_.resize(marked);
    throw;
  }
}

/// Fills `block` with checked costs, from column `first` on.
void Trellis::prepare(std::span<double> block, const GridView& costs, std::int32_t first,
                      const Walls& walls) {
  load_lane_costs(kernel_, stripes_, costs, first, block.size() / stripes_.size(), block.data());
  if (is_unsigned(costs.type()) && walls.ranges().empty()) return;
  if (raise_lane_walls(kernel_, block, walls.ranges()) < 0) {
    throw negative_cost(costs, first, now_.points, walls);
  }
  if (is_floating(costs.type()) && (now_.survey.whole || rules_.adjacent)) {
    const CostSurvey found = survey_lane_costs(kernel_, block);
    now_.survey = {std::max(now_.survey.largest, found.largest), now_.survey.whole && found.whole};
  }
}

/// Moves over the block's first `count` points.
void Trellis::advance(std::size_t count) {
  const std::size_t size = stripes_.size();
  const double* const last = &costs_[count * size];
  const double* here = costs_.data();
  if (now_.points == 0) {
    here += size;
    begin(here);
    --count;
  }
  if (!now_.blocked_at && !now_.overflowed) {
    const std::size_t marked = marks_.size();
    if (keep_ == Track::Keep::route) marks_.resize(marked + count * stripes_.vectors);
    const std::size_t reached = sweep_lanes(
        kernel_, {stripes_, rules_.switch_cost, rules_.adjacent, here, count, now_.arrived.data(),
                  scratch_.data(), marks_.empty() ? nullptr : marks_.data() + marked});
    now_.points += static_cast<std::int64_t>(reached);
    if (reached < count) stop(here + reached * size);
    count -= reached;
  }
  now_.points += static_cast<std::int64_t>(count);
  std::copy_n(last, size, costs_.begin());
}

void Trellis::begin(const double* costs) {
  for (std::size_t lane = 0; lane < stripes_.lanes; ++lane) {
    const std::size_t place = stripes_.place_of(lane);
    const bool allowed =
        rules_.start == LaneRules::any_lane || std::cmp_equal(lane + 1, *rules_.start);
    if (allowed && costs[place] < infinity) now_.arrived[place] = 0;
  }
  if (best() == infinity) now_.blocked_at = 0;
  now_.points = 1;
}

/// Every total has become infinite, which walls can do and so can a sum that overflows.
void Trellis::stop(const double* costs_before) {
  const std::size_t size = stripes_.size();
  bool lane_goes_on = false;
  for (std::size_t place = 0; place < size; ++place) {
    lane_goes_on |= costs_before[place] < infinity && costs_before[place + size] < infinity;
  }
  const bool may_be_cut_off =
      rules_.adjacent && std::max(now_.survey.largest, rules_.switch_cost) < harmless_cost;
  now_.overflowed = lane_goes_on && !may_be_cut_off;
  if (!now_.overflowed) now_.blocked_at = now_.points;
}

double Trellis::best() const { return *std::min_element(now_.arrived.begin(), now_.arrived.end()); }

/// Takes what it can, in 16 bits, of a grid with no walls, from column `first` on; a block of it
/// has gone before. Returns the number of points taken.
std::int32_t Trellis::advance_over_bytes(const GridView& costs, std::int32_t first) {
  if (keep_ == Track::Keep::route || costs.type() != CostType::u8 || costs.col_stride() != 1) {
    return 0;
  }
  const std::size_t points = (costs.cols() - first) / ByteSweep::block * ByteSweep::block;
  const double price = rules_.switch_cost;
  const double gap = price * static_cast<double>(rules_.adjacent ? stripes_.lanes + 8 : 1) + 255;
  const double base = best();
  const bool exact = whole() && price == std::floor(price) && base < 0x1p52;
  if (points == 0 || !exact || gap > ByteSweep::widest_gap) return 0;
  std::vector<double> arrived(stripes_.lanes);
  for (std::size_t lane = 0; lane < arrived.size(); ++lane) {
    arrived[lane] = now_.arrived[stripes_.place_of(lane)];
  }
  const ByteSweep sweep{costs,           first,  points, static_cast<std::int16_t>(price),
                        rules_.adjacent, arrived};
  if (!sweep_byte_lanes(kernel_, sweep)) return 0;
  for (std::size_t lane = 0; lane < arrived.size(); ++lane) {
    now_.arrived[stripes_.place_of(lane)] = arrived[lane];
  }
  now_.points += static_cast<std::int64_t>(points);
  return static_cast<std::int32_t>(points);
}

}  // namespace lowroad

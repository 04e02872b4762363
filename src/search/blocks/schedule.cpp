#include "search/blocks/schedule.hpp"

#include <algorithm>
#include <map>

#include "kernels/tiles/tile.hpp"

namespace lowroad {

Schedule::Schedule(const Cutting& cutting, const Steps& steps)
    : cutting_(cutting),
      steps_(steps),
      seams_(cutting.seam_cells() * steps.planes()),
      blocks_(cutting.count()) {}

/// Calls `visit(cell, is_own, code)` with each state's cell on the grid.
template <typename Visit>
void Schedule::along_rim(const BlockShape& shape, const Visit& visit) const {
  shape.for_each_rim_state(steps_.planes(), [&](State state) {
    const Cell cell = steps_.wrapped(shape.window.first + state.cell);
    visit(cell, shape.own.contains(state.cell),
          seams_[cutting_.seam_index(cell) * steps_.planes() + state.plane]);
  });
}

void Schedule::wake(std::size_t block, double key) {
  Block& known = blocks_[block];
  if (!(key < known.key)) return;
  ready_.erase({known.key, block});
  known.key = key;
  if (!known.is_out) ready_.emplace(key, block);
}

std::optional<std::size_t> Schedule::take(double last_key,
                                          const std::function<bool(std::size_t)>& suits) {
  const auto lowest = std::ranges::find_if(
      ready_, [&](const auto& waiting) { return !suits || suits(waiting.second); });
  if (lowest == ready_.end() || lowest->first > last_key) return std::nullopt;
  const std::size_t block = lowest->second;
  ready_.erase(lowest);
  blocks_[block].key = infinity;
  blocks_[block].is_out = true;
  ++out_;
  return block;
}

std::vector<double> Schedule::rim_of(std::size_t block) const {
  std::vector<double> rim;
  along_rim(cutting_.shape(block),
            [&](Cell, bool, WideCode code) { rim.push_back(total_of(code)); });
  return rim;
}

std::vector<std::size_t> Schedule::hand_in(std::size_t block, std::span<const double> rim,
                                           const Matters& matters) {
  std::map<std::size_t, double> keys;
  auto next = rim.begin();
  along_rim(cutting_.shape(block), [&](Cell cell, bool is_own, WideCode& code) {
    const double total = *next++;
    if (!(total < total_of(code))) return;
    code = wide_code(total);
    if (is_own || (matters && !matters(cell, total))) return;
    double& key = keys.try_emplace(cutting_.owner(cell), total).first->second;
    key = std::min(key, total);
  });
  Block& known = blocks_[block];
  visited_ += std::exchange(known.was_visited, true) ? 0 : 1;
  out_ -= std::exchange(known.is_out, false) ? 1 : 0;
  if (known.key < infinity) ready_.emplace(known.key, block);
  std::vector<std::size_t> woken;
  for (const auto& [other, key] : keys) {
    wake(other, key);
    woken.push_back(other);
  }
  return woken;
}

double Schedule::share_done() const {
  // A block that waits again is half done.
  const double done = static_cast<double>(visited_) - static_cast<double>(ready_.size() + out_) / 2;
  return std::max(done, 0.0) / static_cast<double>(blocks_.size());
}

}  // namespace lowroad

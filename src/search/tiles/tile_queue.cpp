#include "search/tiles/tile_queue.hpp"

#include <bit>
#include <utility>

namespace lowroad {
namespace {

// A heap of fewer is as quick as buckets.
constexpr std::size_t most_in_heap = 64;
constexpr std::size_t entries_a_bucket = 3;

}  // namespace

TileKey TileQueue::lowest_key() const {
  if (!heap_.empty()) return heap_.top().key;
  return in_buckets_ == 0 ? no_key : static_cast<TileKey>(floor_);
}

std::size_t TileQueue::take(std::span<Wake> taken, TileKey last_key) {
  if (heap_.size() > most_in_heap && to_take_before_cutting_ == 0) cut_buckets();
  std::size_t count = 0;
  // Whether an entry is stale is a coin toss, so there is no branch on it.
  const auto offer = [&](Wake wake) {
    taken[count] = wake;
    count += static_cast<std::size_t>(is_current(wake));
  };
  while (count < taken.size()) {
    if (!heap_.empty()) {
      if (heap_.top().key > last_key) break;
      offer(heap_.top());
      heap_.pop();
    } else if (in_buckets_ == 0 || floor_ > last_key) {
      break;
    } else if (next_ == last_bucket) {
      cut_buckets();
    } else {
      floor_ += std::uint64_t{1} << shift_;
      const std::size_t first = count;
      const std::size_t room = floor_ > last_key ? first : taken.size();
      std::uint32_t at = std::exchange(heads_[next_++], 0);
      for (; at != 0 && count < room; at = links_[at - 1].next, --in_buckets_) {
        offer(links_[at - 1].wake);
      }
      if (at == 0) continue;
      while (count > first) heap_.push(taken[--count]);
      for (; at != 0; at = links_[at - 1].next, --in_buckets_) heap_.push(links_[at - 1].wake);
    }
  }
  to_take_before_cutting_ -= std::min(to_take_before_cutting_, count);
  return count;
}

std::vector<Wake> TileQueue::take_all() {
  std::vector<Wake> wakes(heap_.entries().begin(), heap_.entries().end());
  wakes.reserve(size());
  for (std::uint32_t& head : heads_) {
    for (; head != 0; head = links_[head - 1].next) wakes.push_back(links_[head - 1].wake);
  }
  heap_.clear();
  links_.clear();
  in_buckets_ = 0;
  floor_ = std::uint64_t{1} << 32U;
  std::erase_if(wakes, [&](Wake wake) { return !is_current(wake); });
  return wakes;
}

void TileQueue::cut_buckets() {
  std::vector<Wake> wakes = take_all();
  if (wakes.size() >= most_in_heap / 2) {
    const auto key_at = [&](std::size_t rank, std::size_t among) {
      const auto first = wakes.begin();
      std::nth_element(first, first + static_cast<std::ptrdiff_t>(rank),
                       first + static_cast<std::ptrdiff_t>(among));
      return wakes[rank].key;
    };
    const std::size_t half = wakes.size() / 2;
    const std::size_t few = std::min(half - 1, most_in_heap);
    const TileKey middle = key_at(half, wakes.size());
    const TileKey low = key_at(few, half);
    floor_ = key_at(0, few);
    // They reach the middle key, so half of the entries leave before they must be cut again.
    const std::uint64_t width =
        std::max((low - floor_) * entries_a_bucket / few, (middle - floor_) / (last_bucket / 2));
    shift_ = static_cast<unsigned>(std::bit_width(width));
    next_ = 0;
    heads_.resize(last_bucket + 1);
  }
  to_take_before_cutting_ = 2 * wakes.size();
  for (const Wake wake : wakes) push(wake);
}

}  // namespace lowroad

#pragma once

// The tiles that wait for a visit, in order of key.
//
// A batch needs the lowest few tiles, but not their order among themselves. So on a wide front most
// tiles wait unsorted in buckets, and only a bucket that a batch cannot take whole is put in a
// heap. The buckets are cut afresh from the keys themselves whenever they turn out too wide or too
// few.

#include <algorithm>
#include <array>
#include <vector>

#include "search/common/quad_heap.hpp"
#include "search/tiles/map.hpp"

namespace lowroad {

struct Wake {
  Tile tile;
  TileKey key;

  bool operator<(const Wake& other) const { return key < other.key; }
};

class TileQueue {
 public:
  explicit TileQueue(const TileMap& map) : map_(map) {}

  /// Stale entries count.
  [[nodiscard]] std::size_t size() const { return heap_.size() + in_buckets_; }
  /// No waiting tile has a lower key.
  [[nodiscard]] TileKey lowest_key() const;

  /// An entry goes stale when its tile is woken with a lower key, or visited.
  [[nodiscard]] bool is_current(Wake wake) const {
    return map_.state(wake.tile).urgency == ~wake.key;
  }

  void push(Wake wake) {
    if (wake.key < floor_) return heap_.push(wake);
    const std::uint64_t bucket = std::min(next_ + ((wake.key - floor_) >> shift_), last_bucket);
    links_.push_back({wake, heads_[bucket]});
    heads_[bucket] = static_cast<std::uint32_t>(links_.size());
    ++in_buckets_;
  }

  /// Fills `taken` with the lowest entries that are current, up to `last_key`. Returns how many.
  std::size_t take(std::span<Wake> taken, TileKey last_key);
  /// Empties the queue, and returns its entries that are current.
  std::vector<Wake> take_all();

 private:
  struct Link {
    Wake wake;
    std::uint32_t next;  // Counted from 1.
  };
  // It holds all that lie beyond the others.
  static constexpr std::uint64_t last_bucket = 1023;

  void cut_buckets();

  const TileMap& map_;
  /// Keys below this are in the heap, and the rest in the buckets from `next_` on.
  std::uint64_t floor_ = std::uint64_t{1} << 32U;
  std::uint64_t next_ = 0;
  unsigned shift_ = 0;
  QuadHeap<Wake> heap_;
  std::vector<std::uint32_t> heads_;
  std::vector<Link> links_;
  std::size_t in_buckets_ = 0;
  std::size_t to_take_before_cutting_ = 0;
};

}  // namespace lowroad

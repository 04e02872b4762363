#pragma once

// Two priority queues of states for the queue method. Either may hand out keys slightly out of
// order: a state whose total improves later is simply queued again. Neither stops while a key up to
// `last_key` remains.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

#include "core/steps.hpp"
#include "search/quad_heap.hpp"

namespace lowroad {

struct Arrival {
  double total;
  State state;
};

struct KeyedArrival {
  double key;
  Arrival arrival;
};

/// Holds arrivals for a front, reusing the latest freed slot so that a thin front stays in cache.
class ArrivalPool {
 public:
  struct Slot {
    double total;
    State state;
    std::uint32_t next;
  };
  static constexpr std::uint32_t none = 0;

  std::uint32_t put(const Arrival& arrival, std::uint32_t next) {
    if (free_ == none) grow();
    const std::uint32_t index = free_;
    free_ = slots_[index].next;
    slots_[index] = {arrival.total, arrival.state, next};
    return index;
  }

  /// Frees a slot and returns the one that it links to.
  std::uint32_t take(std::uint32_t index, Arrival& arrival) {
    Slot& slot = slots_[index];
    arrival = {slot.total, slot.state};
    const std::uint32_t next = slot.next;
    slot.next = free_;
    free_ = index;
    return next;
  }

 private:
  [[gnu::noinline]] void grow() {
    const std::size_t first = std::max<std::size_t>(slots_.size(), 1);
    if (first >= 1U << 31U) throw std::bad_alloc();
    slots_.resize(std::max<std::size_t>(2 * first, 64));
    for (std::size_t index = first; index + 1 < slots_.size(); ++index) {
      slots_[index].next = static_cast<std::uint32_t>(index + 1);
    }
    free_ = static_cast<std::uint32_t>(first);
  }

  std::vector<Slot> slots_;
  std::uint32_t free_ = none;
};

/// Dial's ring of buckets, for arcs whose costs span a modest range.
class BucketFront {
 public:
  static constexpr std::size_t most_buckets = 4096;

  /// `opening` is in falling order of key. No later key is over `span` above the last one popped.
  BucketFront(std::vector<KeyedArrival> opening, double bucket_width, double span)
      : opening_(std::move(opening)),
        per_key_(1 / bucket_width),
        mask_(std::bit_ceil(static_cast<std::size_t>(std::max(span * per_key_ + 2, 64.0))) - 1),
        heads_(mask_ + 1, ArrivalPool::none),
        filled_(heads_.size() / 64, 0),
        next_opening_(opening_bucket()) {}

  void push(double key, const Arrival& arrival) {
    const auto bucket = std::clamp(bucket_of(key), now_, now_ + static_cast<std::int64_t>(mask_));
    const std::size_t place = static_cast<std::size_t>(bucket) & mask_;
    heads_[place] = pool_.put(arrival, heads_[place]);
    filled_[place / 64] |= std::uint64_t{1} << place % 64;
  }

  bool pop(double last_key, Arrival& arrival) {
    if (current_ == ArrivalPool::none && !advance(last_key)) return false;
    current_ = pool_.take(current_, arrival);
    return true;
  }

 private:
  static constexpr std::int64_t never = std::int64_t{1} << 62U;

  [[nodiscard]] std::int64_t bucket_of(double key) const {
    return static_cast<std::int64_t>(std::min(key * per_key_, 0x1p61));
  }
  [[nodiscard]] std::int64_t opening_bucket() const {
    return opening_.empty() ? never : bucket_of(opening_.back().key);
  }
  [[nodiscard]] std::size_t place_of(std::int64_t bucket) const {
    return static_cast<std::size_t>(bucket) & mask_;
  }

  bool advance(double last_key) {
    if (heads_[place_of(now_)] == ArrivalPool::none) {
      now_ = heads_[place_of(now_ + 1)] != ArrivalPool::none ? now_ + 1 : next_filled();
      if (now_ >= next_opening_ && !admit_opening()) return false;
    }
    if (now_ > bucket_of(last_key)) return false;
    const std::size_t place = place_of(now_);
    current_ = std::exchange(heads_[place], ArrivalPool::none);
    filled_[place / 64] &= ~(std::uint64_t{1} << place % 64);
    return true;
  }

  [[nodiscard]] std::int64_t next_filled() const {
    for (std::int64_t bucket = now_; bucket <= now_ + static_cast<std::int64_t>(mask_);) {
      const std::size_t place = place_of(bucket);
      const std::uint64_t later = filled_[place / 64] >> place % 64;
      if (later != 0) return bucket + std::countr_zero(later);
      bucket += static_cast<std::int64_t>(64 - place % 64);
    }
    return never;
  }

  [[gnu::noinline]] bool admit_opening() {
    now_ = next_opening_;
    for (; next_opening_ == now_ && now_ != never; next_opening_ = opening_bucket()) {
      push(opening_.back().key, opening_.back().arrival);
      opening_.pop_back();
    }
    return now_ != never;
  }

  std::vector<KeyedArrival> opening_;
  double per_key_;
  std::size_t mask_;
  std::vector<std::uint32_t> heads_;
  std::vector<std::uint64_t> filled_;
  std::int64_t next_opening_;
  std::int64_t now_ = -1;
  std::uint32_t current_ = ArrivalPool::none;
  ArrivalPool pool_;
};

/// A heap, for any costs.
class HeapFront {
 public:
  /// `opening` is in falling order of key. It stays out of the heap, which keeps that small.
  explicit HeapFront(std::vector<KeyedArrival> opening) : opening_(std::move(opening)) {}

  void push(double key, const Arrival& arrival) {
    heap_.push({std::bit_cast<std::uint64_t>(key), pool_.put(arrival, ArrivalPool::none)});
  }

  bool pop(double last_key, Arrival& arrival) {
    if (!opening_.empty() && (heap_.empty() || opening_.back().key <= top_key())) {
      const KeyedArrival next = opening_.back();
      opening_.pop_back();
      arrival = next.arrival;
      return next.key <= last_key;
    }
    if (heap_.empty() || top_key() > last_key) return false;
    pool_.take(heap_.top().slot, arrival);
    heap_.pop();
    return true;
  }

 private:
  struct Entry {
    std::uint64_t key_bits;  // Doubles from +0 up sort as their bits do.
    std::uint32_t slot;
    bool operator<(const Entry& other) const { return key_bits < other.key_bits; }
  };

  [[nodiscard]] double top_key() const { return std::bit_cast<double>(heap_.top().key_bits); }

  std::vector<KeyedArrival> opening_;
  QuadHeap<Entry> heap_;
  ArrivalPool pool_;
};

}  // namespace lowroad

#pragma once

// What the queue method's fronts hold. A front may hand out keys slightly out of order, since a
// state whose total improves later is simply queued again, but never stops while a key up to
// `last_key` remains.

#include <algorithm>
#include <cstdint>
#include <new>
#include <vector>

#include "graph/steps.hpp"
#include "platform/pages.hpp"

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

  LargeVector<Slot> slots_;
  std::uint32_t free_ = none;
};

}  // namespace lowroad

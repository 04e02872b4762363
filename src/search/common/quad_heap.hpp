#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace lowroad {

/// A min-heap with four children a node. It is half as deep as a binary heap and picks a child
/// without branches, which on unpredictable keys is about twice as fast as `std::priority_queue`.
template <typename Entry>
class QuadHeap {
 public:
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const Entry& top() const { return entries_.front(); }
  /// In no useful order.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  void clear() { entries_.clear(); }

  void push(Entry entry) {
    entries_.push_back(entry);
    raise(entries_.size() - 1, entry);
  }

  void pop() {
    const Entry last = entries_.back();
    entries_.pop_back();
    const std::size_t count = entries_.size();
    if (count == 0) return;
    // The last entry nearly always belongs at the bottom, so the hole goes all the way down first.
    Entry* const heap = entries_.data();
    std::size_t hole = 0;
    std::size_t first = 1;
    for (; first + 4 <= count; first = 4 * hole + 1) {
      const std::size_t left = first + static_cast<std::size_t>(heap[first + 1] < heap[first]);
      const std::size_t right =
          first + 2 + static_cast<std::size_t>(heap[first + 3] < heap[first + 2]);
      const std::size_t least =
          left + (right - left) * static_cast<std::size_t>(heap[right] < heap[left]);
      heap[hole] = heap[least];
      hole = least;
    }
    if (first < count) {
      std::size_t least = first;
      for (std::size_t child = first + 1; child < count; ++child) {
        least = heap[child] < heap[least] ? child : least;
      }
      heap[hole] = heap[least];
      hole = least;
    }
    raise(hole, last);
  }

 private:
  void raise(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry < entries_[(hole - 1) / 4]; hole = (hole - 1) / 4) {
      entries_[hole] = entries_[(hole - 1) / 4];
    }
    entries_[hole] = entry;
  }

  std::vector<Entry> entries_;
};

}  // namespace lowroad

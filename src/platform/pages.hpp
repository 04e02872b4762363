#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <type_traits>

namespace lowroad {

struct PageRelease {
  std::size_t bytes = 0;
  void operator()(void* memory) const noexcept;
};

/// Zeroed memory. A large block costs nothing until it is touched, and lies on huge pages, which
/// spare a search most of its page faults and TLB misses. Throws `std::bad_alloc`.
std::unique_ptr<void, PageRelease> allocate_pages(std::size_t bytes);

/// Asks for huge pages under memory that something else allocated and has not yet touched.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Lets the system take back memory whose contents no longer matter.
void discard_pages(void* memory, std::size_t bytes);

/// Starts to fetch memory into the cache. `Nearness` is 3 for the first level and 2 for the second.
template <int Nearness = 3>
void prefetch(const void* address) {
  __builtin_prefetch(address, 0, Nearness);
  asm volatile("");  // GCC drops a call to a function that only prefetches.
}

/// An array on `allocate_pages`, so all its bytes start as zero.
template <typename T>
class Pages {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Pages() = default;
  explicit Pages(std::size_t count) : count_(count) {
    if (count > (std::size_t{1} << 60U) / sizeof(T)) throw std::bad_alloc();
    memory_ = allocate_pages(count * sizeof(T));
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] std::size_t size() const { return memory_ ? count_ : 0; }
  [[nodiscard]] std::span<T> span() const { return {data(), size()}; }
  T& operator[](std::size_t index) const { return data()[index]; }

 private:
  std::unique_ptr<void, PageRelease> memory_;
  std::size_t count_ = 0;
};

}  // namespace lowroad

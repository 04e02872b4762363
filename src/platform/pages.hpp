#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

namespace lowroad {

struct PageRelease {
  std::size_t bytes = 0;
  bool is_borrowed = false;
  void operator()(void* memory) const noexcept;
};

/// Zeroed memory. A large block costs nothing until it is touched, and lies on huge pages, which
/// spare a search most of its page faults and TLB misses. Throws `std::bad_alloc`.
std::unique_ptr<void, PageRelease> allocate_pages(std::size_t bytes);

/// The most memory that so many bytes from it can take up.
std::size_t footprint_of(std::size_t bytes);

/// Frees what that gave for so many bytes.
void release_pages(void* memory, std::size_t bytes) noexcept;

/// Asks for huge pages under memory that something else allocated and has not yet touched.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Lets the system take back memory whose contents no longer matter.
void discard_pages(void* memory, std::size_t bytes);

/// The same for what the heap has freed.
void give_back_heap();

/// Starts to fetch memory into the cache. `Nearness` is 3 for the first level and 2 for the second.
template <int Nearness = 3>
void prefetch(const void* address) {
  __builtin_prefetch(address, 0, Nearness);
  asm volatile("");  // GCC drops a call to a function that only prefetches.
}

/// The same at an offset in bytes, which may lead outside the array.
inline void prefetch_near(const void* address, std::ptrdiff_t offset) {
  prefetch(std::bit_cast<const void*>(std::bit_cast<std::intptr_t>(address) + offset));
}

/// For a pass that is about to read these bytes, fetches those a page on. The processor does not
/// look past the end of a page by itself.
inline void fetch_ahead(const void* first, std::ptrdiff_t bytes) {
  for (std::ptrdiff_t done = 0; done < bytes; done += 64) prefetch_near(first, done + 4096);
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

  /// Stands for memory that something else owns, as it is.
  static Pages borrowed(std::span<T> memory) {
    Pages pages;
    pages.memory_ = {memory.data(), PageRelease{0, true}};
    pages.count_ = memory.size();
    return pages;
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] std::size_t size() const { return memory_ ? count_ : 0; }
  [[nodiscard]] std::span<T> span() const { return {data(), size()}; }
  T& operator[](std::size_t index) const { return data()[index]; }

 private:
  std::unique_ptr<void, PageRelease> memory_;
  std::size_t count_ = 0;
};

template <typename T>
struct PageAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming)

  T* allocate(std::size_t count) {
    return static_cast<T*>(allocate_pages(count * sizeof(T)).release());
  }
  void deallocate(T* memory, std::size_t count) noexcept {
    release_pages(memory, count * sizeof(T));
  }
  friend bool operator==(PageAllocator, PageAllocator) = default;
};

/// For a list that may grow as large as the grid, so that a bound on memory sees it.
template <typename T>
using LargeVector = std::vector<T, PageAllocator<T>>;

}  // namespace lowroad

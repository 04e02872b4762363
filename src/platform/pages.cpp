#include "platform/pages.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstring>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "platform/backing.hpp"

namespace lowroad {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20U;
// Below this, clearing recycled heap memory is cheaper than mapping and faulting in new pages.
constexpr std::size_t smallest_mapping = std::size_t{512} << 10U;

constexpr std::size_t rounded_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

// A last huge page that would be mostly waste is left in small ones.
constexpr bool fills_last_page(std::size_t bytes) {
  return rounded_up(bytes, huge_page) - bytes < huge_page * 3 / 4;
}

std::size_t gap_to_huge_page(const void* memory) {
  const auto address = reinterpret_cast<std::uintptr_t>(memory);
  return rounded_up(address, huge_page) - address;
}

void advise_huge_pages_within(void* memory, std::size_t bytes, int advice) {
  const std::size_t gap = gap_to_huge_page(memory);
  if (bytes < gap + huge_page) return;
  madvise(static_cast<std::byte*>(memory) + gap, (bytes - gap) / huge_page * huge_page, advice);
}

void* map_aligned(std::size_t bytes) {
  void* const mapping =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  const std::size_t gap = gap_to_huge_page(mapping);
  std::byte* const aligned = static_cast<std::byte*>(mapping) + gap;
  if (gap != 0) munmap(mapping, gap);
  munmap(aligned + bytes, huge_page - gap);
  return aligned;
}

}  // namespace

void PageRelease::operator()(void* memory) const noexcept {
  if (is_borrowed) return;
  if (bytes < smallest_mapping) {
    ::operator delete(memory, std::align_val_t(cache_line));
  } else {
    forget_large(memory);
    munmap(memory, bytes);
  }
}

std::unique_ptr<void, PageRelease> allocate_pages(std::size_t bytes) {
  if (bytes < smallest_mapping) {
    void* const memory = ::operator new(bytes, std::align_val_t(cache_line));
    std::memset(memory, 0, bytes);
    return {memory, PageRelease{bytes}};
  }
  const std::size_t mapped = rounded_up(bytes, huge_page);
  std::unique_ptr<void, PageRelease> memory(map_aligned(mapped), PageRelease{mapped});
  prefer_huge_pages(memory.get(), footprint_of(bytes));
  if (Backing* const bound = backing()) bound->adopt(memory.get(), mapped, -1);
  return memory;
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  advise_huge_pages_within(memory, bytes, MADV_HUGEPAGE);
#endif
}

std::size_t footprint_of(std::size_t bytes) {
  return bytes < smallest_mapping || !fills_last_page(bytes) ? bytes : rounded_up(bytes, huge_page);
}

void release_pages(void* memory, std::size_t bytes) noexcept {
  PageRelease{bytes < smallest_mapping ? bytes : rounded_up(bytes, huge_page)}(memory);
}

void give_back_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void discard_pages(void* memory, std::size_t bytes) {
  advise_huge_pages_within(memory, bytes, MADV_DONTNEED);
}

}  // namespace lowroad

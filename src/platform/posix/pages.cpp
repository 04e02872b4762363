#include "platform/pages.hpp"

#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "platform/system.hpp"

namespace lowroad {
namespace {

void advise_huge_pages_within(void* memory, std::size_t bytes, int advice) {
  const std::span<std::byte> pages = huge_pages_within(memory, bytes);
  if (!pages.empty()) madvise(pages.data(), pages.size(), advice);
}

}  // namespace

void* map_pages(std::size_t bytes) {
  void* const mapping =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  const std::size_t gap = gap_to_huge_page(mapping);
  std::byte* const aligned = static_cast<std::byte*>(mapping) + gap;
  if (gap != 0) munmap(mapping, gap);
  munmap(aligned + bytes, huge_page - gap);
  return aligned;
}

void unmap_pages(void* memory, std::size_t bytes) noexcept { munmap(memory, bytes); }

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  advise_huge_pages_within(memory, bytes, MADV_HUGEPAGE);
#endif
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

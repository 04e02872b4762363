#pragma once

// What each system's folder supplies to the rest of this one. It also defines the functions of
// pages.hpp and limits.hpp that only ask the system.

#include <cstddef>

namespace lowroad {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

constexpr std::size_t rounded_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

/// Zeros, for a whole number of huge pages. Throws `std::bad_alloc`.
void* map_pages(std::size_t bytes);
/// Also for those that a file has since been mapped over.
void unmap_pages(void* memory, std::size_t bytes) noexcept;

/// Has `before` and `after` called around each `fork`, where there is such a thing.
void call_around_forks(void (*before)(), void (*after)());

}  // namespace lowroad

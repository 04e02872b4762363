#include "io/limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "lowroad/grid.hpp"

namespace lowroad {
namespace {

constexpr std::uint64_t megabyte = 1'000'000;

std::uint64_t find_memory_limit() {
  auto limit = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
               static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit allowed{};
    if (getrlimit(resource, &allowed) == 0)
      limit = std::min<std::uint64_t>(limit, allowed.rlim_cur);
  }
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    std::uint64_t allowed = 0;
    if (std::ifstream(path) >> allowed) limit = std::min(limit, allowed);
  }
  return limit;
}

}  // namespace

std::uint64_t memory_limit() {
  static const std::uint64_t limit = find_memory_limit();
  return limit;
}

Failure out_of_memory(std::string_view file, std::string_view what, std::uint64_t bytes) {
  return {file, std::string(what) + " does not fit in memory: it needs " +
                    std::to_string((bytes + megabyte - 1) / megabyte) +
                    " MB, and this process may use " + std::to_string(memory_limit() / megabyte) +
                    " MB in all"};
}

void require_memory(std::string_view file, std::string_view what, std::uint64_t bytes) {
  // Small jobs skip the look-up, which would show in their start-up time.
  if (bytes > 8 * megabyte && bytes > memory_limit()) throw out_of_memory(file, what, bytes);
}

void require_shape(std::string_view file, std::uint64_t rows, std::uint64_t cols) {
  const std::string shape = std::to_string(rows) + " x " + std::to_string(cols);
  if (rows == 0 || cols == 0) throw Failure(file, "the grid is empty (" + shape + ")");
  if (std::max(rows, cols) > GridView::max_side || rows * cols > most_cells) {
    throw Failure(file, "a grid of " + shape + " is too large: the limits are " +
                            std::to_string(GridView::max_side) + " a side and 2^40 cells");
  }
}

}  // namespace lowroad

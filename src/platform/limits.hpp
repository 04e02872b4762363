#pragma once

// What the system lets this process use.

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/failure.hpp"

namespace lowroad {

/// The folders whose limits on `controller` bind a process: its control group's and those above.
/// `membership` is the text of /proc/self/cgroup.
std::vector<std::string> control_groups(std::string_view membership, std::string_view controller);

/// The cores allowed by the process's affinity and its container's quota. Tests give another
/// `root`.
int usable_cores(const std::string& root = "");

/// The most memory that it could have: the machine's, its container's or its `ulimit`.
std::uint64_t find_memory_limit(const std::string& root = "");
/// The same, found once.
std::uint64_t memory_limit();

/// Says that `what`, in `file`, needs `bytes` of memory that are not there.
Failure out_of_memory(std::string_view file, std::string_view what, std::uint64_t bytes);

/// Throws `out_of_memory` if `bytes` is past `memory_limit`.
void require_memory(std::string_view file, std::string_view what, std::uint64_t bytes);

struct Free {
  void operator()(void* memory) const { std::free(memory); }
};
/// Memory that grows by `realloc`, which moves a large block's pages without copying them.
using GrowingBlock = std::unique_ptr<std::byte, Free>;
/// Throws as `require_memory` does.
void resize(GrowingBlock& block, std::size_t bytes, std::string_view file, std::string_view what);

}  // namespace lowroad

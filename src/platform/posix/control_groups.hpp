#pragma once

// Linux's limits on a container. Tests give another `root` than the file system's.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lowroad {

/// The folders whose limits on `controller` bind a process: its control group's and those above.
/// `membership` is the text of /proc/self/cgroup.
std::vector<std::string> control_groups(std::string_view membership, std::string_view controller);

/// Infinite if there is no quota.
double cores_of_groups(const std::string& root = "");
/// The largest number if there is no limit.
std::uint64_t memory_of_groups(const std::string& root = "");

}  // namespace lowroad

#include "platform/posix/control_groups.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>

namespace lowroad {
namespace {

std::vector<std::string> own_groups(const std::string& root, std::string_view controller) {
  std::string membership;
  std::getline(std::ifstream(root + "/proc/self/cgroup"), membership, '\0');
  return control_groups(membership, controller);
}

}  // namespace

// A line is ID:CONTROLLERS:PATH, and version 2's has no controllers. A container often sees only
// its own group, at the top, so that is always among them.
std::vector<std::string> control_groups(std::string_view membership, std::string_view controller) {
  const std::string top = "/sys/fs/cgroup";
  std::vector<std::string> folders{top, (top + '/').append(controller)};
  while (!membership.empty()) {
    std::string_view path = membership.substr(0, membership.find('\n'));
    membership.remove_prefix(std::min(path.size() + 1, membership.size()));
    path.remove_prefix(path.find(':') + 1);
    const std::string names = std::string(",").append(path.substr(0, path.find(':'))) + ',';
    path.remove_prefix(path.find(':') + 1);
    const bool is_named =
        names.find(std::string(",").append(controller) + ',') != std::string::npos;
    if ((names != ",," && !is_named) || path.starts_with("/..")) continue;
    for (; path.size() > 1 && path[0] == '/'; path = path.substr(0, path.rfind('/'))) {
      folders.push_back(std::string(folders[is_named ? 1 : 0]).append(path));
    }
  }
  return folders;
}

double cores_of_groups(const std::string& root) {
  double cores = std::numeric_limits<double>::infinity();
  for (const std::string& group : own_groups(root, "cpu")) {
    double quota = 0;
    double period = 0;
    std::ifstream(root + group + "/cpu.max") >> quota >> period;
    if (std::ifstream(root + group + "/cpu.cfs_quota_us") >> quota && quota > 0) {
      std::ifstream(root + group + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, std::ceil(quota / period));
  }
  return cores;
}

std::uint64_t memory_of_groups(const std::string& root) {
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
  for (const std::string& group : own_groups(root, "memory")) {
    for (const char* const file : {"/memory.max", "/memory.limit_in_bytes"}) {
      std::uint64_t allowed = 0;
      if (std::ifstream(root + group + file) >> allowed) limit = std::min(limit, allowed);
    }
  }
  return limit;
}

}  // namespace lowroad

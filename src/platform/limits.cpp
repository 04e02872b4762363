#include "platform/limits.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

namespace lowroad {
namespace {

constexpr std::uint64_t megabyte = 1'000'000;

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

int usable_cores(const std::string& root) {
  double cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  for (const std::string& group : own_groups(root, "cpu")) {
    double quota = 0;
    double period = 0;
    std::ifstream(root + group + "/cpu.max") >> quota >> period;
    if (std::ifstream(root + group + "/cpu.cfs_quota_us") >> quota && quota > 0) {
      std::ifstream(root + group + "/cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, std::ceil(quota / period));
  }
  return std::max(1, static_cast<int>(cores));
}

std::uint64_t find_memory_limit(const std::string& root) {
  auto limit = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
               static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit allowed{};
    if (getrlimit(resource, &allowed) == 0)
      limit = std::min<std::uint64_t>(limit, allowed.rlim_cur);
  }
  for (const std::string& group : own_groups(root, "memory")) {
    for (const char* const file : {"/memory.max", "/memory.limit_in_bytes"}) {
      std::uint64_t allowed = 0;
      if (std::ifstream(root + group + file) >> allowed) limit = std::min(limit, allowed);
    }
  }
  return limit;
}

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

void resize(GrowingBlock& block, std::size_t bytes, std::string_view file, std::string_view what) {
  require_memory(file, what, bytes);
  std::byte* const old = block.release();
  auto* const moved = static_cast<std::byte*>(std::realloc(old, bytes));
  block.reset(moved != nullptr ? moved : old);
  if (moved == nullptr) throw out_of_memory(file, what, bytes);
}

}  // namespace lowroad

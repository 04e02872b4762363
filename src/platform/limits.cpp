#include "platform/limits.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <thread>

#include "platform/backing.hpp"

namespace lowroad {
namespace {

// What glibc reserves while it makes a thread's own heap.
constexpr std::uint64_t thread_heap = std::uint64_t{128} << 20U;

std::uint64_t page_size() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

std::uint64_t limit_on(decltype(RLIMIT_AS) resource) {
  rlimit allowed{};
  return getrlimit(resource, &allowed) == 0 ? allowed.rlim_cur : RLIM_INFINITY;
}

std::uint64_t address_space_limit() { return std::min(limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA)); }

std::vector<std::string> own_groups(const std::string& root, std::string_view controller) {
  std::string membership;
  std::getline(std::ifstream(root + "/proc/self/cgroup"), membership, '\0');
  return control_groups(membership, controller);
}

std::uint64_t bytes_in_status(std::string_view field) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != field;) {
  }
  std::uint64_t kibibytes = 0;
  status >> kibibytes;
  return kibibytes << 10U;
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
  std::uint64_t limit = std::min(static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size(),
                                 address_space_limit());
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

std::uint64_t resident_bytes() { return bytes_in_status("VmRSS:"); }

std::uint64_t peak_resident_bytes() { return bytes_in_status("VmHWM:"); }

bool has_address_limit() { return address_space_limit() != RLIM_INFINITY; }

int threads_that_fit(int wanted, std::uint64_t job_bytes, std::uint64_t bytes_each) {
  const std::uint64_t limit = address_space_limit();
  if (limit == RLIM_INFINITY) return wanted;
  std::uint64_t pages_in_use = 0;
  std::ifstream("/proc/self/statm") >> pages_in_use;
  const std::uint64_t taken = pages_in_use * page_size() + job_bytes;
  const std::uint64_t stack = limit_on(RLIMIT_STACK);
  const std::uint64_t each = bytes_each + thread_heap + (stack != RLIM_INFINITY ? stack : 0);
  const std::uint64_t helpers = taken < limit ? (limit - taken) / each : 0;
  return static_cast<int>(std::min<std::uint64_t>(wanted, 1 + helpers));
}

int threads_allowed(int most, std::uint64_t states, bool each_searches) {
  if (most == 1) return 1;
  // With room for the results, such as a corridor's two fields and their picture.
  constexpr std::uint64_t most_bytes_a_state = 48;
  const std::uint64_t search = most_bytes_a_state * states;
  const int cores = usable_cores();
  int wanted = most == 0 ? cores : std::min(most, cores);
  if (Backing* const bound = backing(); bound != nullptr && each_searches) {
    const std::uint64_t fitting = bound->has_spilled() ? 1 : bound->room() / (search / 2 + 1);
    wanted = static_cast<int>(std::clamp<std::uint64_t>(fitting, 1, wanted));
  }
  return threads_that_fit(wanted, search, each_searches ? search : 0);
}

}  // namespace lowroad

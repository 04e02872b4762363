#include "platform/files/mappings.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <csignal>

namespace lowroad {
namespace {

#ifdef __APPLE__
constexpr int closed_page_signal = SIGBUS;
#else
constexpr int closed_page_signal = SIGSEGV;
#endif

bool (*page_opener)(const void*) = nullptr;
struct sigaction usual_fault_action {};

void on_fault(int signal, siginfo_t* info, void* /*context*/) {
  const int saved = errno;
  if (!page_opener(info->si_addr)) {
    sigaction(signal, &usual_fault_action, nullptr);
    std::raise(signal);
  }
  errno = saved;
}

}  // namespace

void* map_to_read(int file, std::size_t bytes, [[maybe_unused]] bool at_once) {
  int flags = MAP_PRIVATE;
#ifdef MAP_POPULATE
  if (at_once) flags |= MAP_POPULATE;
#endif
  void* const memory = mmap(nullptr, bytes, PROT_READ, flags, file, 0);
  return memory != MAP_FAILED ? memory : nullptr;
}

bool map_over(void* memory, std::size_t bytes, int file) {
  return mmap(memory, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED;
}

bool open_pages(void* memory, std::size_t bytes, Access access) {
  return mprotect(memory, bytes, PROT_READ | (access == Access::write ? PROT_WRITE : 0)) == 0;
}

bool close_pages(void* memory, std::size_t bytes) {
  return mprotect(memory, bytes, PROT_NONE) == 0 && madvise(memory, bytes, MADV_DONTNEED) == 0;
}

void catch_faults(bool (*open)(const void* address)) {
  if (open == nullptr) {
    sigaction(closed_page_signal, &usual_fault_action, nullptr);
    return;
  }
  page_opener = open;
  struct sigaction action {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO;
  sigaction(closed_page_signal, &action, &usual_fault_action);
}

}  // namespace lowroad

#include "platform/files/process.hpp"

#include <unistd.h>

#ifdef __linux__
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdlib>

#include "platform/files/draft.hpp"
#include "platform/posix/signals.hpp"

namespace lowroad {
namespace {

thread_local int holds_on_signals = 0;
thread_local sigset_t signals_before;

// Dying by the signal, and not by an exit status, tells a shell to stop its loop too.
void stop(int signal) {
  remove_drafts();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void lose_mapped_file(int /*signal*/) {
  remove_drafts();
  [[maybe_unused]] const ssize_t written =
      write(STDERR_FILENO, lost_page_message.data(), lost_page_message.size());
  _exit(2);
}

}  // namespace

std::vector<std::string> start_program(int count, const char* const* words) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (std::signal(signal, stop) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
  std::signal(SIGBUS, lose_mapped_file);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return {words, words + count};
}

std::vector<std::string> files_named(const std::string& word) { return {word}; }

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

int process_number() { return getpid(); }

void forbid_sockets() {
#if defined(__linux__) && defined(SYS_socket)
  std::array<sock_filter, 4> steps{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{steps.size(), steps.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) {
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
  }
#endif
}

SignalsHeld::SignalsHeld() {
  if (holds_on_signals++ == 0) signals_before = block_signals();
}

SignalsHeld::~SignalsHeld() {
  if (--holds_on_signals == 0) restore_signals(signals_before);
}

}  // namespace lowroad

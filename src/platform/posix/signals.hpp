#pragma once

// A signal for the process must reach its main thread. Python handles signals only there, and if
// another thread takes one, a main thread that is waiting sleeps on.

#include <pthread.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#endif

#include <algorithm>
#include <array>
#include <csignal>

namespace lowroad {

/// Blocks them in this thread, and for good in those that it starts. Returns the mask that it had.
inline sigset_t block_signals() {
  sigset_t blocked;
  sigfillset(&blocked);
  // These are about the thread itself: its faults, and a profiler's samples.
  for (const int own : {SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP})
    sigdelset(&blocked, own);
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  return before;
}

inline void restore_signals(const sigset_t& mask) {
#ifdef __linux__
  const auto would_take_one = [&] {
    constexpr std::array from_outside{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    sigset_t pending;
    sigpending(&pending);
    return std::any_of(from_outside.begin(), from_outside.end(), [&](int signal) {
      return sigismember(&pending, signal) == 1 && sigismember(&mask, signal) == 0;
    });
  };
  // Linux wakes the main thread for a signal, but gives it to any that unblocks it sooner. The wait
  // has an end, since the signal may be for this very thread.
  const bool is_main = syscall(SYS_gettid) == getpid();
  for (int wait = 0; !is_main && wait < 1000 && would_take_one(); ++wait) usleep(1000);
#endif
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
}

}  // namespace lowroad

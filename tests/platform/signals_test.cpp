// A signal for the process is left to its main thread.

#include <gtest/gtest.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

#include "platform/system.hpp"
#include "platform/threads.hpp"

namespace lowroad {
namespace {

bool is_blocked(int signal) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  return sigismember(&blocked, signal) == 1;
}

TEST(Signals, AreBlockedInHelpersButForTheirOwnFaults) {
  std::atomic<bool> stop = false;
  run_on_threads(
      3, stop, [](int count) { EXPECT_EQ(count, 3); },
      [](int thread) {
        EXPECT_EQ(is_blocked(SIGINT), thread > 0);
        EXPECT_FALSE(is_blocked(SIGBUS));
      });
}

#ifdef __linux__
thread_local volatile std::sig_atomic_t has_taken_signal = 0;

TEST(Signals, WaitForAMainThreadThatIsSlowToTakeThem) {
  const auto before = std::signal(SIGUSR1, [](int) { has_taken_signal = 1; });
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, SIGUSR1);
  std::atomic<int> stage = 0;
  const auto wait_for = [&](int wanted) {
    while (stage < wanted) std::this_thread::yield();
  };
  std::thread pooled([&] {
    wait_for(1);
    start_without_signals([&] {
      kill(getpid(), SIGUSR1);
      stage = 2;
    });
  });
  pthread_sigmask(SIG_BLOCK, &one, nullptr);
  stage = 1;
  wait_for(2);
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
  pooled.join();
  EXPECT_EQ(+has_taken_signal, 1);
  std::signal(SIGUSR1, before);
}
#endif

}  // namespace
}  // namespace lowroad

#include "platform/threads.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "platform/system.hpp"

namespace lowroad {
namespace {

struct alignas(128) LoneMutex {
  std::mutex mutex;
};

std::array<LoneMutex, 17> fork_safe_mutexes;

void lock_all() {
  for (LoneMutex& lone : fork_safe_mutexes) lone.mutex.lock();
}

void unlock_all() {
  for (LoneMutex& lone : fork_safe_mutexes) lone.mutex.unlock();
}

// At load, since a fork could also come in the middle of a first use.
[[maybe_unused]] const bool has_fork_handlers = (call_around_forks(lock_all, unlock_all), true);

}  // namespace

std::mutex& fork_safe_mutex(const void* owner) {
  return fork_safe_mutexes[reinterpret_cast<std::uintptr_t>(owner) % fork_safe_mutexes.size()]
      .mutex;
}

void run_on_threads(int wanted, std::atomic<bool>& stop, const std::function<void(int)>& plan,
                    const std::function<void(int)>& work) {
  std::mutex gate;
  std::exception_ptr failure;
  const auto guarded = [&](int index) {
    try {
      gate.lock();
      gate.unlock();
      if (!stop) work(index);
    } catch (...) {
      const std::scoped_lock lock(gate);
      if (!failure) failure = std::current_exception();
      stop = true;
    }
  };
  std::vector<std::thread> helpers;
  const auto start_helpers = [&] {
    for (int index = 1; index < wanted; ++index) helpers.emplace_back(guarded, index);
  };
  {
    const std::scoped_lock until_planned(gate);
    stop = true;
    try {
      try {
        if (wanted > 1) start_without_signals(start_helpers);
      } catch (const std::system_error&) {
        // Fewer threads give the same answer.
      }
      plan(static_cast<int>(helpers.size()) + 1);
      stop = false;
    } catch (...) {
      failure = std::current_exception();
    }
  }
  guarded(0);
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

int share_items(std::size_t items, int threads, const std::function<void(int, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> stop = false;
  int granted = 1;
  run_on_threads(
      static_cast<int>(std::min(items, static_cast<std::size_t>(threads))), stop,
      [&](int count) { granted = count; },
      [&](int thread) {
        for (std::size_t item = next++; item < items && !stop; item = next++) work(thread, item);
      });
  return granted;
}

}  // namespace lowroad

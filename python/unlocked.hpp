#pragma once

// Letting go of the GIL, safely on a daemon thread too.

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace lowroad::python {

/// Makes a call to Python's C API that may take the GIL. Once the interpreter is exiting, that ends
/// the thread by unwinding it, which aborts in C++ frames. So it sleeps until the process ends.
template <typename Call>
auto sleeping_at_exit(const Call& call) noexcept {
  try {
    return call();
  } catch (...) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

/// Releases the GIL while it lives.
class Unlocked {
 public:
  Unlocked() : thread_(PyEval_SaveThread()) {}
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { lock(); }

  /// Takes it back while it lives.
  class Pause {
   public:
    explicit Pause(const Unlocked& unlocked) { unlocked.lock(); }
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause() { PyEval_SaveThread(); }
  };

 private:
  void lock() const {
    sleeping_at_exit([this] { PyEval_RestoreThread(thread_); });
  }

  PyThreadState* thread_;
};

}  // namespace lowroad::python

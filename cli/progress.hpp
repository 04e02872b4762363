#pragma once

#include <chrono>
#include <functional>

namespace lowroad::cli {

/// A bar on standard error, if that is a terminal. It appears after a second, and leaves no trace.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// For `Options::progress`; empty where there is no terminal to draw on.
  std::function<bool(double)> callback();

 private:
  void draw(double share);

  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace lowroad::cli

#pragma once

#include <unistd.h>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <string>

#include "platform/files/terminal.hpp"

namespace lowroad::cli {

/// A bar on standard error, if that is a terminal. It appears after a second, and leaves no trace.
class ProgressBar {
 public:
  explicit ProgressBar(const char* doing) : doing_(doing) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
  }

  /// For `Options::progress`; empty where there is no terminal to draw on.
  std::function<bool(double)> callback() {
    if (!is_capable_terminal(STDERR_FILENO)) return {};
    return [this](double share) {
      draw(std::clamp(share, 0.0, 1.0));
      return true;
    };
  }

 private:
  void draw(double share) {
    const auto seconds =
        std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - began_)
            .count();
    if (seconds < 1) return;
    const int width = std::clamp(terminal_at(STDERR_FILENO).columns - 30, 1, 40);
    std::string bar(static_cast<std::size_t>(share * width), '#');
    bar.resize(static_cast<std::size_t>(width), '.');
    std::fprintf(stderr, "\r%s [%s] %3d%% %d s\x1b[K", doing_, bar.c_str(),
                 static_cast<int>(share * 100), static_cast<int>(seconds));
    shown_ = true;
  }

  const char* doing_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace lowroad::cli

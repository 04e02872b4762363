#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <string>

#include "platform/files/streams.hpp"
#include "platform/files/terminal.hpp"

namespace lowroad::cli {

/// A bar on standard error, if that is a terminal. It appears after a second, and leaves no trace.
class ProgressBar {
 public:
  explicit ProgressBar(const char* doing) : doing_(doing) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    if (shown_) write_standard_error("\r\x1b[K");
  }

  /// For `Options::progress`; empty where there is no terminal to draw on.
  std::function<bool(double)> callback() {
    if (!is_capable_terminal(standard_error)) return {};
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
    const int width = std::clamp(terminal_at(standard_error).columns - 30, 1, 40);
    std::string bar(static_cast<std::size_t>(share * width), '#');
    bar.resize(static_cast<std::size_t>(width), '.');
    write_standard_error(fmt::format("\r{} [{}] {:3}% {} s\x1b[K", doing_, bar,
                                     static_cast<int>(share * 100), seconds));
    shown_ = true;
  }

  const char* doing_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace lowroad::cli

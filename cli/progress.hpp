#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>

#include "base/format.hpp"
#include "platform/files/streams.hpp"
#include "platform/files/terminal.hpp"

namespace lowroad::cli {

/// For `Context::progress`: a bar on standard error for each stage, if that is a terminal. It
/// appears after a second, and leaves no trace.
class ProgressBars {
 public:
  ProgressBars() = default;
  ProgressBars(const ProgressBars&) = delete;
  ProgressBars& operator=(const ProgressBars&) = delete;
  ~ProgressBars() { clear(); }

  bool operator()(std::string_view stage, double share) {
    if (share >= 1)
      clear();
    else if (is_capable_terminal(standard_error))
      draw(stage, std::max(share, 0.0));
    return true;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void clear() {
    if (std::exchange(is_shown_, false)) write_standard_error("\r\x1b[K");
    began_.reset();
  }

  void draw(std::string_view stage, double share) {
    const Clock::time_point now = Clock::now();
    const Clock::time_point began = began_ ? *began_ : began_.emplace(now);
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(now - began).count();
    if (seconds < 1) return;
    const int width = std::clamp(terminal_at(standard_error).columns - 30, 1, 40);
    std::string bar(static_cast<std::size_t>(share * width), '#');
    bar.resize(static_cast<std::size_t>(width), '.');
    write_standard_error(formatted("\r{} [{}] {:3}% {} s\x1b[K", stage, bar,
                                   static_cast<int>(share * 100), seconds));
    is_shown_ = true;
  }

  std::optional<Clock::time_point> began_;
  bool is_shown_ = false;
};

/// The same for a program that runs this one: a line whenever the stage or its percentage changes.
class ProgressLines {
 public:
  bool operator()(std::string_view stage, double share) {
    std::string line = formatted("lowroad: progress: {} {}%\n", stage,
                                 static_cast<int>(std::clamp(share, 0.0, 1.0) * 100));
    if (line != last_) write_standard_error(line);
    last_ = std::move(line);
    return true;
  }

 private:
  std::string last_;
};

}  // namespace lowroad::cli

#pragma once

#include <cstddef>
#include <functional>

namespace lowroad {

/// Is told what share of an output is written, and last of all 1.
using ShareWritten = std::function<void(double)>;

/// Reports on a loop that writes `count` items, a few hundred times at most, and then on its end.
class WritingProgress {
 public:
  /// `report` may be empty, and must outlive it.
  WritingProgress(const ShareWritten& report, std::size_t count) : report_(report), count_(count) {}
  WritingProgress(const WritingProgress&) = delete;
  WritingProgress& operator=(const WritingProgress&) = delete;
  ~WritingProgress() {
    if (report_) report_(1);
  }

  void come_to(std::size_t item) {
    if (item < next_ || !report_) return;
    next_ = item + count_ / 256 + 1;
    report_(static_cast<double>(item) / static_cast<double>(count_));
  }

 private:
  const ShareWritten& report_;
  std::size_t count_, next_ = 0;
};

}  // namespace lowroad

#pragma once

#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

#include "platform/files/output.hpp"

namespace lowroad {

/// Writes millions of numbers and short words without a call or an allocation for each.
class NumberText {
 public:
  explicit NumberText(Output& output) : output_(output) {}

  /// `word` is at most `slack` bytes.
  NumberText& operator<<(std::string_view word) {
    std::memcpy(end_, word.data(), word.size());
    return advance(end_ + word.size());
  }

  NumberText& operator<<(std::integral auto number) {
    return advance(std::to_chars(end_, end_ + slack, number).ptr);
  }

  /// As `to_text` has it.
  NumberText& operator<<(double number) {
    if (std::abs(number) < 0x1p62) {
      const auto whole = static_cast<std::int64_t>(number);
      return advance(static_cast<double>(whole) == number
                         ? std::to_chars(end_, end_ + slack, whole).ptr
                         : std::to_chars(end_, end_ + slack, number).ptr);
    }
    return advance(std::to_chars(end_, end_ + slack, number, std::chars_format::fixed).ptr);
  }

  void flush() {
    output_.write({buffer_.get(), static_cast<std::size_t>(end_ - buffer_.get())});
    end_ = buffer_.get();
  }

 private:
  static constexpr std::size_t size = std::size_t{128} << 10U;
  static constexpr std::size_t slack = 512;

  NumberText& advance(char* end) {
    end_ = end;
    if (end_ >= buffer_.get() + size) flush();
    return *this;
  }

  Output& output_;
  std::unique_ptr<char[]> buffer_{new char[size + slack]};
  char* end_ = buffer_.get();
};

}  // namespace lowroad

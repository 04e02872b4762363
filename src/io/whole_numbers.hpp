#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace lowroad {

/// The quick way through the commonest line: only digits, spaces and single separators.
class WholeNumbers {
 public:
  /// The line's numbers, valid until the next call; none if it holds anything else.
  std::span<const std::uint32_t> parse(std::string_view line, char separator);

 private:
  std::unique_ptr<std::uint32_t[]> numbers_;
  std::size_t capacity_ = 0;
};

}  // namespace lowroad

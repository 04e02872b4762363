#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace lowroad {

/// The quick way through the commonest line: only whole numbers, spaces and single separators.
class WholeNumbers {
 public:
  /// Whether a cell of `#` or `X` is read too, as `GridBuilder::whole_wall`.
  enum class Marks : bool { refused, walls };

  explicit WholeNumbers(Marks marks = Marks::refused) : marks_(marks) {}

  /// The line's numbers, valid until the next call; none if it holds anything else.
  std::span<std::int32_t> parse(std::string_view line, char separator);

 private:
  Marks marks_;
  std::unique_ptr<std::int32_t[]> numbers_;
  std::size_t capacity_ = 0;
};

}  // namespace lowroad

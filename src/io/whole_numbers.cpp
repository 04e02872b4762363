#include "io/whole_numbers.hpp"

namespace lowroad {
namespace {

// The lengths of numbers cannot be predicted, so no branch depends on a byte: each one stores the
// number so far, and the count moves on when a number ends. Faults are gathered and looked at
// later.
template <bool Spaces>
std::size_t parse_line(std::string_view line, char separator, std::uint32_t* numbers) {
  constexpr std::size_t block = 64;
  std::uint64_t value = 0;
  std::uint64_t in_number = 0;
  std::uint64_t faults = 0;
  std::size_t count = 0;
  std::size_t separators = 0;
  for (std::size_t place = 0; place < line.size() && faults == 0; place += block) {
    for (const char letter : line.substr(place, block)) {
      const std::uint64_t digit = static_cast<unsigned char>(letter - '0');
      const std::uint64_t is_digit = digit < 10 ? 1 : 0;
      const std::uint64_t splits = letter == separator ? 1 : 0;
      numbers[count] = static_cast<std::uint32_t>(value);
      count += in_number & ~is_digit;
      value = (value * 10 + digit) & -is_digit;
      in_number = is_digit;
      faults |= value >> 32U;
      if constexpr (Spaces) {
        faults |= (is_digit | splits) ^ 1U;
      } else {
        separators += splits;
        faults |= (is_digit | splits | (letter == ' ' ? 1U : 0U)) ^ 1U;
        faults |= (count ^ separators) & -(splits | is_digit);
      }
    }
  }
  numbers[count] = static_cast<std::uint32_t>(value);
  return faults == 0 ? count + in_number : 0;
}

}  // namespace

std::span<const std::uint32_t> WholeNumbers::parse(std::string_view line, char separator) {
  if (const std::size_t most = line.size() / 2 + 1; most > capacity_) {
    numbers_.reset(new std::uint32_t[most]);
    capacity_ = most;
  }
  return {numbers_.get(), separator == ' ' ? parse_line<true>(line, separator, numbers_.get())
                                           : parse_line<false>(line, separator, numbers_.get())};
}

}  // namespace lowroad

#include "io/common/base64.hpp"

#include "base/failure.hpp"
#include "base/strings.hpp"

#include <array>
#include <cstdint>

namespace lowroad {
namespace {

/// -1 for a character that is not a digit of base64.
constexpr auto base64_values = [] {
  std::array<int, 256> values{};
  values.fill(-1);
  for (int value = 0; const unsigned char digit : base64_digits) values[digit] = value++;
  return values;
}();

}  // namespace

std::string from_base64(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  unsigned held = 0;
  for (const char& letter : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
    if (is_space(letter)) continue;
    const int digit = base64_values[static_cast<unsigned char>(letter)];
    if (digit < 0)
      throw Failure("its data has " + in_quotes({&letter, 1}) + ", which is not base64");
    bits = bits << 6U | static_cast<unsigned>(digit);
    held += 6;
    if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
  if (held == 6) throw Failure("its base64 data is cut short");
  return bytes;
}

}  // namespace lowroad

#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <string>
#include <string_view>

namespace lowroad {

/// One character of UTF-8 text. A byte that is not valid there stands for itself, as in Latin-1.
struct Character {
  char32_t code;
  std::size_t size;
  bool valid;
};

/// `text` must not be empty.
inline Character first_character(std::string_view text) {
  constexpr std::array<char32_t, 5> lowest{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text.front());
  const Character lone{lead, 1, lead < 0x80};
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > text.size()) return lone;
  char32_t code = lead & (0x7FU >> size);
  for (const unsigned char byte : text.substr(1, size - 1)) {
    if ((byte & 0xC0U) != 0x80) return lone;
    code = code << 6U | (byte & 0x3FU);
  }
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < lowest[size] || code > 0x10FFFF || surrogate ? lone : Character{code, size, true};
}

inline bool is_one_character(std::string_view text) {
  return !text.empty() && first_character(text).size == text.size();
}

inline void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const unsigned trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80U >> trailing | code >> (6 * trailing));
  for (unsigned left = trailing; left-- > 0;) {
    text += static_cast<char>(0x80U | (code >> (6 * left) & 0x3FU));
  }
}

}  // namespace lowroad

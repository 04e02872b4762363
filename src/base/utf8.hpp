#pragma once

#include <cstddef>
#include <string_view>

namespace lowroad {

/// One character of UTF-8 text. A byte that is not valid there stands for itself, as in Latin-1.
struct Character {
  char32_t code;
  std::size_t size;
  bool valid;
};

Character first_beyond_ascii(std::string_view text);

/// `text` must not be empty.
inline Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  return lead < 0x80 ? Character{lead, 1, true} : first_beyond_ascii(text);
}

inline bool is_one_character(std::string_view text) {
  return !text.empty() && first_character(text).size == text.size();
}

inline bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character next = first_character(text);
    if (!next.valid) return false;
    text.remove_prefix(next.size);
  }
  return true;
}

}  // namespace lowroad

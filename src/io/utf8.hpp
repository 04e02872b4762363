#pragma once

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
Character first_character(std::string_view text);

inline bool is_one_character(std::string_view text) {
  return !text.empty() && first_character(text).size == text.size();
}

void append_utf8(std::string& text, char32_t code);

}  // namespace lowroad

#include "io/common/source_code.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace lowroad {
namespace {

constexpr std::size_t longest_declaration = 200;

bool is_in_name(char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; }

/// Words, template arguments and dimensions, each of which `is_dimension` must allow.
template <typename IsDimension>
std::size_t type_size(std::string_view text, IsDimension is_dimension) {
  text = text.substr(0, longest_declaration);
  std::size_t size = 0;
  while (size < text.size()) {
    const std::size_t close = text[size] == '[' ? text.find_first_of("]\r\n", size) : size;
    if (is_in_name(text[size]) || contains(" \t.,:<>*&", text[size])) {
      ++size;
    } else if (close > size && close < text.size() && text[close] == ']' &&
               is_dimension(text.substr(size + 1, close - size - 1))) {
      size = close + 1;
    } else {
      break;
    }
  }
  return size;
}

std::size_t past_spaces(std::string_view text, std::size_t place) {
  return std::min(text.find_first_not_of(" \t", place), text.size());
}

}  // namespace

std::size_t declaration_size(std::string_view text) {
  if (text.empty() || !is_letter(text[0])) return 0;
  const std::size_t size = type_size(text, [](std::string_view inside) {
    return std::ranges::all_of(trimmed(inside, " ,"), is_in_name);
  });
  return text.substr(size).starts_with('=') ? past_spaces(text, size + 1) : 0;
}

std::size_t creation_size(std::string_view text) {
  for (const std::string_view maker : {"List.of(", "Arrays.asList("}) {
    if (text.starts_with(maker)) return maker.size() - 1;
  }
  if (!text.starts_with("new ") && !text.starts_with("new[")) return 0;
  std::size_t size = type_size(text, [](std::string_view inside) {
    // Names of constants are in capitals, which the words of a title seldom are.
    return std::ranges::all_of(inside, [](char letter) {
      return contains(" ,_", letter) || is_digit(letter) || lower(letter) != letter;
    });
  });
  const std::string_view type = trimmed(text.substr(0, size));
  if (!type.ends_with(']') && !type.ends_with('>')) return 0;
  if (text.substr(size).starts_with("()")) size = past_spaces(text, size + 2);
  return size == text.size() || contains("{\r\n/", text[size]) ? size : 0;
}

std::string_view without_suffix(std::string_view number) {
  const std::string_view digits = number.substr(0, number.find_last_not_of("fFdDmMlLuU") + 1);
  const bool has_suffix = !digits.empty() && (is_digit(digits.back()) || digits.back() == '.') &&
                          number.size() <= digits.size() + 3;
  return has_suffix ? digits : number;
}

std::string_view CodeComments::without(std::string_view line) {
  if (!is_open_ && !contains(line, '/')) return line;
  kept_.clear();
  for (; !line.empty() && (is_open_ || !line.starts_with("//")); line.remove_prefix(1)) {
    const bool turns = line.starts_with(is_open_ ? "*/" : "/*");
    kept_ += is_open_ || turns ? ' ' : line.front();
    is_open_ ^= turns;
    if (turns) line.remove_prefix(1);
  }
  return kept_;
}

}  // namespace lowroad

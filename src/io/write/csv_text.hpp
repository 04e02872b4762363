#pragma once

#include <string>
#include <string_view>

#include "base/strings.hpp"
#include "io/common/fields.hpp"

namespace lowroad {

/// A user's text as a field of CSV. An apostrophe goes before what a spreadsheet would run.
inline std::string csv_field(std::string_view text) {
  const std::string_view word = trimmed(text);
  const bool is_number = word.size() > 1 && is_digit(word[1]) && to_number(word);
  const bool would_run = !word.empty() && contains("=+-@", word[0]) && !is_number;
  std::string field = would_run ? "'" : "";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  const bool needs_quotes =
      text.find_first_of(",;\"\t\r\n") != std::string_view::npos || word != text;
  return needs_quotes ? '"' + field + '"' : field;
}

}  // namespace lowroad

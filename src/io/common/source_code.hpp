#pragma once

// What Java, C#, C and their kin put around the lists of an initialiser. Each size is of what
// `text` starts with, within its first line, and is 0 if that is something else.

#include <cstddef>
#include <string>
#include <string_view>

namespace lowroad {

/// A name and its type, up to its value: `int[][] rooms = `.
std::size_t declaration_size(std::string_view text);

/// What makes a list, up to its bracket or the line's end: `new int[2, 3] ` or `List.of`.
std::size_t creation_size(std::string_view text);

/// `1.5f` or `2L` without its suffix; anything else as it is.
std::string_view without_suffix(std::string_view number);

/// Takes `//` and `/* */` comments out of a text's lines.
class CodeComments {
 public:
  /// Valid until the next call.
  std::string_view without(std::string_view line);

 private:
  std::string kept_;
  bool is_open_ = false;
};

}  // namespace lowroad

#pragma once

// Text as UTF-8 with no byte-order mark, whether it was saved as UTF-8, UTF-16 or UTF-32.
// Line ends are left as they are.

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "platform/files/input.hpp"

namespace lowroad {

struct Encoding {
  std::size_t unit_size = 1;
  bool big_endian = false;
  std::size_t mark_size = 0;
};

/// Judges by a byte-order mark, or else by where the zeros lie in the first four bytes.
Encoding encoding_of(std::string_view start);

/// Text in pieces, in constant memory. A piece may end anywhere, even inside a character.
class TextInput {
 public:
  explicit TextInput(Input& input);

  /// The next piece, valid until the next call; empty at the end.
  std::string_view next();

 private:
  Input& input_;
  Encoding encoding_;
  std::unique_ptr<char[]> buffer_;
  std::string undecoded_;
  std::string decoded_;
};

/// All of the text at once.
Bytes whole_text(Input& input);

}  // namespace lowroad

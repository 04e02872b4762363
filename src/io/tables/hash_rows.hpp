#pragma once

#include <string>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/common/lines.hpp"

namespace lowroad {

/// A whole row that starts with `#` may have a name such as "#1", or have been commented out.
class HashRows {
 public:
  /// For each row that was read.
  void see(const Line& row) {
    const std::string_view text = trimmed(row.text);
    if (!text.starts_with('#')) {
      has_plain_ = true;
      has_numbered_ |= !text.empty() && is_digit(text[0]);
      return;
    }
    if (first_ == 0) first_ = row.number;
    has_hashed_word_ |= text.size() < 2 || !is_digit(text[1]);
  }

  /// Throws unless they are names: all rows have the mark, or it goes with a number as no other
  /// does.
  void require_names(const std::string& file) const {
    if (first_ == 0 || !has_plain_ || !(has_hashed_word_ || has_numbered_)) return;
    throw Failure(file, first_,
                  "it starts with #, so it could be a row or a comment; put its first field in "
                  "double quotes, or remove the line");
  }

 private:
  std::size_t first_ = 0;
  bool has_plain_ = false, has_numbered_ = false, has_hashed_word_ = false;
};

}  // namespace lowroad

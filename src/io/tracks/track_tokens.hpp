#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "io/common/text_input.hpp"

namespace lowroad {

struct TrackToken {
  enum class Kind : std::uint8_t { number, word, open, close, end };

  Kind kind = Kind::end;
  std::int64_t value = 0;  ///< A number's, which is whole.
  std::string_view text;   ///< Valid until the next token is read.
  std::size_t line = 1;
  bool starts_line = true;
  const char* bad_gap = nullptr;  ///< What is wrong with the separators before it, if anything.
};

/// Splits text into numbers, words and brackets, in constant memory. Spaces, separators, quotes and
/// `#` comments lie between them, and so do a table's column names and index.
class TrackTokens {
 public:
  explicit TrackTokens(Input& input) : text_(input) {}

  TrackToken next();

  /// The fast path, for use straight after a number: reads on along the line for as long as it has
  /// single digits up to `most`, evenly spaced. Returns how many it put in `out`.
  std::size_t read_digits(std::span<std::int32_t> out, std::int32_t most);

  [[nodiscard]] bool has_index() const { return index_end_ != 0; }

 private:
  struct Gap {
    int separators = 0;  // Commas and semicolons.
    char kind = 0;       // The last of those, else a tab if there is one.
    bool has_empty_row = false;
  };

  bool fill();
  void skip_to_line_end();
  bool skip_labels();
  Gap skip_gap();
  const char* fault_of(Gap gap);

  TextInput text_;
  std::string seam_;        // The end of one piece and the start of the next.
  std::string_view piece_;  // That next piece, until `rest_` moves on to it.
  std::string_view rest_;   // What is unread, in the seam or in a piece.
  bool ended_ = false;
  std::size_t line_ = 1;
  bool at_line_start_ = true;
  char line_separator_ = 0;
  bool has_rows_ = false;  // Whether a line has begun with a number.
  char index_end_ = 0;     // The separator after each line's index, if there is one.
};

/// If `start` begins a table with column names and an index under an empty corner cell, as pandas
/// and R write it, or under a name such as "point", returns its separator; else 0. `goes_on` says
/// that the file has more after it.
char separator_after_index(std::string_view start, bool goes_on);

}  // namespace lowroad

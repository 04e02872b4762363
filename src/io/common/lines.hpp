#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "platform/files/input.hpp"

namespace lowroad {

struct Line {
  std::string_view text;
  std::size_t number = 0;  ///< Counted from 1.
};

/// The lines of a text, with any line ending. A copy goes on from the same place.
class Lines {
 public:
  explicit Lines(std::string_view text);

  /// The next line, even an empty one.
  std::optional<Line> next_any();
  /// The next line that is not all spaces.
  std::optional<Line> next();
  /// The same, joined to those after it while a field in double quotes is open, as in a CSV file.
  std::optional<Line> next_record();
  /// All that follows the last line taken.
  [[nodiscard]] std::string_view rest() const { return text_.substr(place_); }

 private:
  std::string_view text_;
  std::size_t place_ = 0;
  std::size_t number_ = 0;
  // Kept between calls, so that a text with only one of the two is still searched only once.
  std::size_t next_feed_;
  std::size_t next_return_;
};

/// The whole of a text file. Throws if it is not text. `cells` is as for `whole_text`.
Bytes text_as_written(Input& input, std::string_view cells = {});
/// `text` with a word processor's spaces, quotes and minus signs made plain.
std::string made_plain(std::string_view text);
/// Both of those.
Bytes plain_text(Input& input, std::string_view cells = {});

}  // namespace lowroad

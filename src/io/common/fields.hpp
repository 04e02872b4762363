#pragma once

// The fields of one line of a table, and the numbers in them.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace lowroad {

/// Splits a line. A field comes without its padding and quotes.
class Splitter {
 public:
  /// A space as the separator means any run of spaces and tabs.
  Splitter(std::string_view line, char separator, std::string_view quotes = "\"'")
      : rest_(line), quotes_(quotes), separator_(separator) {}

  std::optional<std::string_view> next();

 private:
  std::string_view rest_;
  std::string_view quotes_;
  char separator_;
  bool done_ = false;
};

/// The first `most` fields of a line, without the empty ones at its end.
std::vector<std::string_view> fields_of(std::string_view line, char separator,
                                        std::size_t most = 4096);

/// Takes the next run of characters that are not in `delimiters` off `text`; empty at the end.
std::string_view take_word(std::string_view& text, std::string_view delimiters);

/// Whether a line has only separators and empty quotes, as a spreadsheet saves an empty row.
bool is_empty_row(std::string_view line);

/// A decimal number with a point or a comma as its mark, or `inf` or `nan`. Nothing if a double
/// cannot hold it.
std::optional<double> to_number(std::string_view text);

/// A whole number of less than 2^31 either way, even if written as "3.0".
std::optional<std::int32_t> to_index(std::string_view text);

/// A number, or infinity for `#`, `X` and R's `NA`.
std::optional<double> to_cell(std::string_view text);

/// Whether `text` is like "1,234" or "1.234", whose mark could group thousands.
bool may_group_thousands(std::string_view text);

/// Whether an index such as "1.000" would be under `limit` even if its mark grouped thousands.
bool could_be_thousands(std::string_view text, std::int64_t limit);

/// Whether `text` is a word that people put in a cell with no value, such as `null` or `#N/A`.
bool is_missing_mark(std::string_view text);

/// Whether `text` starts with a spreadsheet's error, such as `#DIV/0!`, which is not a comment.
bool starts_with_error_value(std::string_view text);

}  // namespace lowroad

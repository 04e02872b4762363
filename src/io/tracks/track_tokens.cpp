#include "io/tracks/track_tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "base/strings.hpp"
#include "io/common/fields.hpp"
#include "io/common/source_code.hpp"
#include "platform/files/decimals.hpp"

namespace lowroad {
namespace {

// Anything longer is cut into words, so that a token always lies whole in one place.
constexpr std::size_t longest_token = 256;
constexpr std::size_t seam_size = 2 * longest_token;

constexpr std::array<bool, 256> token_ends = [] {
  std::array<bool, 256> ends{};
  for (const char letter : std::string_view(" \t\n\v\f\r,;\"'#[](){}\x1A")) ends[letter] = true;
  return ends;
}();

/// The size of the no-break, thin, wide or invisible space that `text` starts with, or 0.
std::size_t odd_space_size(std::string_view text) {
  if (static_cast<unsigned char>(text.front()) < 0x80) return 0;
  for (const std::string_view space : {"\xC2\xA0", "\xA0", "\xE2\x80\x89", "\xE2\x80\x8B",
                                       "\xE2\x80\xAF", "\xE3\x80\x80", "\xEF\xBB\xBF"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

/// Takes "2", "+2", "02" and also "2.0" and "2e+00", as spreadsheets and NumPy write them.
std::optional<std::int64_t> whole_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  const char* const last = text.data() + text.size();
  std::int64_t whole = 0;
  const auto as_whole = std::from_chars(text.data(), last, whole);
  if (as_whole.ec == std::errc() && as_whole.ptr == last) return whole;
  double real = 0;
  const auto as_real = read_decimal(text.data(), last, real);
  if (as_real.ec != std::errc() || as_real.ptr != last) return std::nullopt;
  if (real != std::floor(real) || std::abs(real) >= 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(real);
}

/// A spreadsheet's `#N/A` is a stray word, and so is a `#` with only more points after it.
bool begins_comment(std::string_view text, bool starts_line) {
  if (starts_with_error_value(text)) return false;
  text = text.substr(1, longest_token - 1);
  text = text.substr(0, text.find_first_of("\r\n"));
  return starts_line || std::ranges::none_of(text, is_digit) ||
         std::ranges::any_of(text, is_letter);
}

bool begins_code_comment(std::string_view text) {
  return text.starts_with("//") || text.starts_with("/*");
}

/// The size of the Java or C# before a list that `text` starts with, where that has brackets that
/// are not the list's.
std::size_t code_size(std::string_view text) {
  const std::size_t declaration = declaration_size(text);
  const std::size_t creation = creation_size(text.substr(declaration));
  return creation > 0 || contains(text.substr(0, declaration), '[') ? declaration + creation : 0;
}

}  // namespace

/// Makes room for a whole token, unless the text ends first. Returns whether any is left.
bool TrackTokens::fill() {
  while (rest_.size() <= longest_token && !ended_) {
    if (!piece_.empty()) {
      rest_ = std::exchange(piece_, {}).substr(seam_size - rest_.size());
      continue;
    }
    // Only the seam between two pieces is copied.
    seam_ = std::string(rest_);
    const std::string_view piece = text_.next();
    ended_ = piece.empty();
    rest_ = seam_ += piece.substr(0, seam_size);
    if (piece.size() > seam_size) piece_ = piece;
  }
  return !rest_.empty();
}

void TrackTokens::skip_to_line_end() {
  while (rest_.size() > longest_token || fill()) {
    const std::size_t place = rest_.find_first_of("\r\n");
    rest_.remove_prefix(std::min(place, rest_.size()));
    if (place != std::string_view::npos) return;
  }
}

void TrackTokens::skip_block_comment() {
  const std::size_t first_line = line_;
  for (rest_.remove_prefix(2); fill() && !rest_.starts_with("*/"); rest_.remove_prefix(1)) {
    if (rest_.front() == '\n' || (rest_.front() == '\r' && !rest_.starts_with("\r\n"))) {
      ++line_;
      at_line_start_ = true;
      line_separator_ = 0;
    }
  }
  if (rest_.empty())
    throw Failure(name_, first_line, "the comment that starts here is never closed");
  rest_.remove_prefix(2);
}

/// Passes over a line of column names, or a row's index. Returns whether that row's first cell is
/// empty.
bool TrackTokens::skip_labels() {
  if (rest_.front() == '#') return false;
  const std::string_view start = rest_.substr(0, longest_token);
  if (index_.separator == 0) {
    index_ = index_of_table(start, rest_.size() > longest_token);
    if (index_.separator != 0) skip_to_line_end();
    return false;
  }
  const std::string_view line = start.substr(0, start.find_first_of("\r\n"));
  if (index_.is_last) return line.starts_with(index_.separator) && !is_empty_row(line);
  const std::size_t index_size =
      line.find(index_.separator, index_.separator == ' ' ? line.find_first_not_of(' ') : 0);
  if (index_size == std::string_view::npos) return !is_empty_row(line);
  rest_.remove_prefix(index_size + 1);
  return index_size > 0 && (!fill() || contains("\r\n", rest_.front()) ||
                            (rest_.front() == index_.separator && index_.separator != ' '));
}

/// Whether a comment, a code fence or an index starts here.
bool TrackTokens::ends_points_of_line(char letter) const {
  if (letter == '#') return begins_comment(rest_, at_line_start_);
  if (letter == '/' || letter == '`') return rest_.starts_with("//") || rest_.starts_with("```");
  return index_.is_last && letter == index_.separator;
}

TrackTokens::Gap TrackTokens::skip_gap() {
  Gap gap;
  for (bool at_first_letter = at_line_start_; rest_.size() > longest_token || fill();) {
    if (std::exchange(at_first_letter, false)) {
      if (index_.separator != 0 || !has_rows_) gap.has_empty_row |= skip_labels();
      // This is how pandas writes a missing value that has a line to itself.
      gap.has_empty_row |= has_rows_ && rest_.starts_with('"') &&
                           (rest_.starts_with("\"\"\n") || rest_.starts_with("\"\"\r"));
      continue;
    }
    const char letter = rest_.front();
    if (is_digit(letter)) break;
    std::size_t size = 1;
    if (letter == '\n' || letter == '\r') {
      size = letter == '\r' && rest_.starts_with("\r\n") ? 2 : 1;
      ++line_;
      at_first_letter = at_line_start_ = true;
      line_separator_ = 0;
    } else if (ends_points_of_line(letter)) {
      skip_to_line_end();
      size = 0;
    } else if (letter == '/' && rest_.starts_with("/*")) {
      skip_block_comment();
      size = 0;
    } else if (letter == ',' || letter == ';') {
      gap.separators = std::min(gap.separators + 1, 2);
      gap.kind = letter;
    } else if (letter == '\t') {
      if (gap.separators == 0) gap.kind = letter;
    } else if (!is_space(letter) && letter != '"' && letter != '\'' && letter != '\x1A') {
      size = is_letter(letter) ? code_size(rest_.substr(0, longest_token)) : odd_space_size(rest_);
      if (size == 0) break;
    }
    rest_.remove_prefix(size);
  }
  return at_line_start_ ? Gap{.has_empty_row = gap.has_empty_row} : gap;
}

const char* TrackTokens::fault_of(Gap gap) {
  if (gap.has_empty_row) return "there is an empty cell before this number";
  if (gap.separators > 1) return "there is an empty cell between two separators";
  if (gap.kind == 0) return nullptr;
  const char before = std::exchange(line_separator_, gap.kind);
  if (before == 0 || (before == ',') == (gap.kind == ',')) return nullptr;
  return "commas are mixed with tabs or semicolons, so they may be decimal marks; write whole "
         "numbers with one separator";
}

TrackToken TrackTokens::next() {
  const std::size_t line_before = line_;
  const Gap gap = skip_gap();
  if (rest_.empty()) return {.text = {}, .line = line_before};
  TrackToken token{TrackToken::Kind::word, 0, {}, line_, std::exchange(at_line_start_, false)};
  token.bad_gap = fault_of(gap);
  // Nearly every token is one digit.
  if (is_digit(rest_[0]) && rest_.size() > 1 && word_size_ == 0 &&
      token_ends[static_cast<unsigned char>(rest_[1])]) {
    const std::string_view digit(rest_.data(), 1);
    rest_.remove_prefix(1);
    has_rows_ |= token.starts_line;
    return {TrackToken::Kind::number, digit[0] - '0', digit, line_,
            token.starts_line,        token.bad_gap};
  }
  const std::size_t most = std::min(rest_.size(), longest_token);
  std::size_t size = rest_.front() == '#' ? 1 : 0;  // It begins no comment, so it is a word.
  while (size < most && !token_ends[static_cast<unsigned char>(rest_[size])] &&
         odd_space_size(rest_.substr(size)) == 0 &&
         !(rest_[size] == '/' && is_digit(rest_[0]) && begins_code_comment(rest_.substr(size)))) {
    ++size;
  }
  token.text = rest_.substr(0, std::max<std::size_t>(size, 1));
  rest_.remove_prefix(token.text.size());
  if (word_size_ + size > longest_word) throw Failure(name_, line_, word_too_long());
  word_size_ = size == longest_token ? word_size_ + size : 0;
  if (size == 0) {
    token.kind = contains("[({", token.text[0]) ? TrackToken::Kind::open : TrackToken::Kind::close;
  } else if (const auto value = whole_number(token.text); value && size < longest_token) {
    token.kind = TrackToken::Kind::number;
    token.value = *value;
    has_rows_ |= token.starts_line;
  }
  return token;
}

}  // namespace lowroad

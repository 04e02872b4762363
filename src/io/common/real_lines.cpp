#include "io/common/real_lines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/strings.hpp"
#include "io/common/lines.hpp"
#include "platform/files/decimals.hpp"
#include "platform/limits.hpp"
#include "platform/threads.hpp"

namespace lowroad {
namespace {

constexpr std::size_t piece_bytes = std::size_t{256} << 10U;
constexpr std::size_t pieces_a_thread = 8;
// A grid on one line would otherwise be held twice.
constexpr std::size_t longest_real_line = std::size_t{4} << 20U;

// Up to 15 digits and their power of ten are both exact, so the division rounds as a full parse
// would.
std::from_chars_result read_real(const char* first, const char* end, double& value) {
  static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  const char* place = first;
  std::uint64_t digits = 0;
  const auto take_digits = [&] {
    const char* const from = place;
    for (; place != end && is_digit(*place); ++place) digits = 10 * digits + (*place - '0');
    return place - from;
  };
  const std::ptrdiff_t before = take_digits();
  place += place != end && *place == '.' ? 1 : 0;
  const std::ptrdiff_t after = take_digits();
  if (before == 0 || before + after > 15 || (place != end && is_letter(*place)))
    return read_decimal(first, end, value);
  value = static_cast<double>(static_cast<std::int64_t>(digits)) / powers[after];
  return {place, std::errc()};
}

bool append_reals(std::string_view line, char separator, std::vector<double>& numbers) {
  const char* const end = line.data() + line.size();
  for (const char* place = line.data(); place != end;) {
    if (*place == ' ') {
      ++place;
      continue;
    }
    double value = 0;
    const auto [after, error] = read_real(place, end, value);
    if (error != std::errc() || after[-1] == ')') return false;
    numbers.push_back(value);
    place = after;
    if (place != end && *place++ != separator) return false;
  }
  return true;
}

}  // namespace

RealLines::RealLines(std::string_view text, char separator, int most_threads, Content content)
    : text_(text),
      separator_(separator),
      most_threads_(most_threads),
      content_(std::move(content)),
      read_until_(text.data()) {}

std::span<double> RealLines::parse(std::string_view line) {
  // Any other separator could be part of a number.
  if (!contains(" \t,;|", separator_)) return {};
  if (line.data() >= read_until_) read_ahead(line.data());
  for (; piece_ < pieces_.size(); ++piece_, row_ = 0) {
    Piece& piece = pieces_[piece_];
    for (; row_ < piece.rows.size(); ++row_) {
      const Row& row = piece.rows[row_];
      if (row.line.data() < line.data()) continue;
      if (row.line.data() > line.data() || row.line.size() != line.size()) return {};
      return std::span(piece.numbers).subspan(row.first, row.count);
    }
  }
  return {};
}

void RealLines::read_ahead(const char* from) {
  std::string_view rest = text_between(from, text_.data() + text_.size());
  if (pieces_.empty()) {
    const bool is_large = rest.size() > 2 * piece_bytes;
    most_threads_ = is_large ? threads_allowed(most_threads_, rest.size() / 2) : 1;
    pieces_.resize(most_threads_ > 1 ? pieces_a_thread * most_threads_ : 1);
  }
  for (Piece& piece : pieces_) {
    const char* const end =
        std::find_if(rest.data() + std::min(piece_bytes, rest.size()), rest.data() + rest.size(),
                     [](char letter) { return letter == '\n' || letter == '\r'; });
    piece.text = text_between(rest.data(), end);
    rest.remove_prefix(piece.text.size());
  }
  share_items(pieces_.size(), most_threads_,
              [&](int /*thread*/, std::size_t at) { read_piece(pieces_[at]); });
  read_until_ = rest.data();
  piece_ = row_ = 0;
}

void RealLines::read_piece(Piece& piece) const {
  piece.rows.clear();
  piece.numbers.clear();
  for (Lines lines(piece.text); const auto line = lines.next();) {
    const std::size_t first = piece.numbers.size();
    if (line->text.size() <= longest_real_line &&
        append_reals(content_(line->text), separator_, piece.numbers)) {
      piece.rows.push_back({line->text, first, piece.numbers.size() - first});
    }
  }
}

}  // namespace lowroad

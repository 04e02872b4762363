#include <algorithm>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "graph/walls.hpp"
#include "io/common/fields.hpp"
#include "io/common/grid_file.hpp"
#include "io/common/whole_numbers.hpp"
#include "io/text/readers.hpp"
#include "io/text/rows.hpp"
#include "io/text/wording.hpp"

namespace lowroad {
namespace {

constexpr std::string_view openers = "[({";
constexpr std::string_view closers = "])}";
constexpr std::string_view word_ends = "[({])}, \t;";

std::optional<double> to_item(std::string_view word) {
  word = trimmed(word, "\"'");
  if (word == "null" || word == "None" || word == "np.inf" || word == "np.nan") return infinity;
  return to_cell(word);
}

/// Where the outer list opens: after any `name =` and any call such as `np.array(`.
std::optional<std::size_t> list_start(std::string_view line) {
  // A C declaration has brackets before its list too.
  const std::size_t equals = line.substr(0, 200).find('=');
  const bool declares = equals != std::string_view::npos &&
                        trimmed(line.substr(0, equals)).ends_with(']') &&
                        is_letter(trimmed(line)[0]);
  std::size_t start = line.substr(0, 200).find_first_of(openers, declares ? equals : 0);
  if (start == std::string_view::npos) return std::nullopt;
  const std::string_view before = trimmed(line.substr(0, start));
  const bool call = !before.empty() && (line.substr(start).starts_with("([") ||
                                        (is_letter(line[start - 1]) && line.substr(start) == "("));
  if (!before.empty() && !call && !before.ends_with('=') && !before.ends_with(':')) {
    return std::nullopt;
  }
  if (call) ++start;
  std::string_view rest = line.substr(start);
  const std::string_view first = take_word(rest, word_ends);
  // A title may be in brackets too.
  const bool nested = line.substr(start).starts_with("[[");
  const bool bare = before.empty() || call || before.ends_with('=');
  const std::string_view second = take_word(rest, word_ends);
  const bool numeric =
      bare && to_item(first) && (second.empty() || to_item(second) || second == "...");
  return nested || first.empty() || numeric ? std::optional(start) : std::nullopt;
}

class ListReader {
 public:
  ListReader(const std::string& file, const Caller& caller) : rows_(file), caller_(caller) {}

  void read(const Line& line) {
    line_ = line.number;
    for (std::string_view text = trimmed(line.text); !text.empty(); text = trimmed(text)) {
      const char next = text.front();
      if (in_call_ && open_.empty() && rows_.count() > 0) {
        if (contains(text, '[')) fail("a second grid starts here");
        return;  // Such as ", dtype=uint8)".
      }
      if (contains(openers, next)) {
        open(next);
        text.remove_prefix(1 + read_whole_row(text.substr(1)));
      } else if (contains(closers, next)) {
        close(next);
        text.remove_prefix(1);
      } else if (next == ',' || next == ';') {
        separate(next);
        text.remove_prefix(1);
      } else {
        add(take_word(text, word_ends));
      }
    }
    // In MATLAB a line's end is a row's too.
    if (open_ == "[" && rows_.column() > 0 && !after_comma_) rows_.end_row(line_);
  }

  void expect_call() { in_call_ = true; }

  GridFile finish() {
    if (!open_.empty())
      fail("the file ends before " + in_quotes(open_.substr(0, 1)) + " is closed");
    return rows_.finish("text, in brackets");
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Failure(rows_.file(), line_, cause);
  }

  void open(char bracket) {
    if (rows_.column() > 0) fail("a list opens in the middle of a row");
    if (open_.empty() && row_depth_ == deepest_brackets) fail("a second grid starts here");
    if (open_.size() == deepest_brackets)
      fail("lists nest more than 2 deep, but a grid has 2 dimensions");
    open_ += bracket;
    just_opened_ = true;
    after_comma_ = true;
  }

  void close(char bracket) {
    if (open_.empty() || openers.find(open_.back()) != closers.find(bracket)) {
      fail(in_quotes({&bracket, 1}) + " closes nothing");
    }
    if (just_opened_) fail("this list is empty");
    if (rows_.column() > 0) rows_.end_row(line_);
    open_.pop_back();
    after_comma_ = false;
  }

  void separate(char mark) {
    if (after_comma_)
      fail("cell " + std::to_string(rows_.column() + 1) + why_not_a_cell("", caller_));
    if (mark == ';' && rows_.column() > 0) rows_.end_row(line_);  // As in MATLAB.
    after_comma_ = true;
  }

  void begin_cells() {
    if (row_depth_ == 0) row_depth_ = open_.size();
    if (open_.size() != row_depth_ || open_.empty())
      fail("a number lies outside the rows' brackets");
    just_opened_ = false;
    after_comma_ = false;
  }

  void add(std::string_view word) {
    const auto value = to_item(word);
    if (!value) fail("cell " + std::to_string(rows_.column() + 1) + why_not_a_cell(word, caller_));
    begin_cells();
    rows_.cells().add(*value);
  }

  /// Takes a row of whole numbers at one go, and returns how much of `text` that was.
  std::size_t read_whole_row(std::string_view text) {
    const auto end = std::find_if(text.begin(), text.end(), [](char letter) {
      return letter > '9' || letter == '(' || letter == ')';
    });
    if (end == text.end() || *end != ']') return 0;
    const std::string_view row(text.begin(), end);
    const auto numbers = whole_numbers_.parse(row, contains(row, ',') ? ',' : ' ');
    if (numbers.empty()) return 0;
    begin_cells();
    rows_.cells().add(numbers);
    return row.size();
  }

  Rows rows_;
  const Caller& caller_;
  WholeNumbers whole_numbers_;
  std::string open_;
  std::size_t line_ = 0;
  std::size_t row_depth_ = 0;
  bool in_call_ = false;
  bool just_opened_ = false;
  bool after_comma_ = false;
};

}  // namespace

std::optional<GridFile> read_bracketed(const std::string& file, Lines lines, const Legend& legend) {
  if (legend.cost_of('[') || legend.cost_of('(') || legend.cost_of('{')) return std::nullopt;
  while (auto line = lines.next()) {
    if (is_comment(line->text, legend)) continue;
    const auto start = list_start(line->text);
    if (!start && wording_of(line->text, legend).has_word) continue;
    if (!start) break;
    ListReader reader(file, legend.caller());
    if (*start > 0 && line->text[*start - 1] == '(') reader.expect_call();
    for (line->text.remove_prefix(*start); line; line = lines.next()) {
      if (is_comment(line->text, legend)) continue;
      reader.read({without_comment(line->text, legend), line->number});
    }
    return reader.finish();
  }
  return std::nullopt;
}

}  // namespace lowroad

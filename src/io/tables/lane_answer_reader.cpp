// A line is a row of numbers, or one number among words that say what it is. Numbers among other
// words, as in a title, are no answers.

#include "io/tables/readers.hpp"

#include <utility>

#include "graph/numbers.hpp"
#include "io/common/fields.hpp"
#include "io/tables/printout.hpp"

namespace lowroad {
namespace {

bool says_blocked(const printout::Token& word) {
  return is_one_of(word.text, {"blocked", "impossible", "unreachable", "inf", "infinity", "none"});
}

bool says_answer(const printout::Token& word) {
  return word.mentions_any({"jump", "change", "switch", "answer", "result", "output", "minim",
                            "fewest", "total", "cost", "move"}) ||
         is_one_of(word.text, {"min", "ans", "best"});
}

bool is_unit_of_something_else(const printout::Token& word) {
  return is_one_of(word.text, {"s", "points", "tracks"}) ||
         (printout::is_about_the_run(word) && !same_word(word.text, "time"));
}

class LaneAnswerReader {
 public:
  explicit LaneAnswerReader(Input& input) : text_(input), tokens_(text_.all()) {}

  std::vector<double> read() && {
    while (!tokens_.next().is_end()) read_entry();
    if (!numbers_.empty()) return std::move(numbers_);
    const std::string_view said = trimmed(text_.all());
    if (said.empty()) text_.fail("the answer is empty: it has no numbers");
    text_.fail_at(said, "is not an answer such as '2' or 'Case #1: 2'");
  }

 private:
  /// A line, or as much of it as belongs to one track's label.
  struct Entry {
    std::string_view start;
    std::vector<double> numbers = {};
    bool has_words = false;
    bool has_words_after = false;    // After the first number.
    bool has_words_between = false;  // Between two.
    bool is_answer = false;
    bool says_total = false;
    int list_depth = 0;
    bool is_after_list = false;
    bool is_about_the_run = false;
    bool is_about_places = false;  // As "point 1: lane 2 -> 3" is.

    void add(double number) {
      // A list with a number after it is the track, as in "[0,1,2,3,0] -> 2".
      if (std::exchange(is_after_list, false) && list_depth == 0) {
        numbers.clear();
        has_words_after = false;
      }
      numbers.push_back(number);
      has_words_between = has_words_after;
    }
  };

  /// Whether the next number is the track's own, as in "Case #1", "track 1" and "1: 2".
  [[nodiscard]] bool is_at_index() const {
    const printout::Token& last = tokens_.last();
    if (last.is_mark("#") || is_one_of(last.text, {"case", "track", "test", "testcase"}))
      return true;
    printout::Tokens ahead = tokens_;
    ahead.take();
    return last.ends_line() && ahead.take_mark(":.)") && !ahead.next().ends_line();
  }

  void read_entry() {
    Entry entry{tokens_.next().text};
    while (!tokens_.next().ends_line()) {
      if (!tokens_.next().is_number()) {
        read_word(entry);
      } else if (entry.is_about_the_run || entry.is_about_places) {
        tokens_.take();
      } else if (is_at_index()) {
        read_index(entry);
      } else {
        read_number(entry);
      }
    }
    tokens_.take();
    finish(entry);
  }

  void read_word(Entry& entry) {
    const printout::Token token = tokens_.take();
    entry.list_depth += static_cast<int>(token.is_mark("[")) - static_cast<int>(token.is_mark("]"));
    if (token.is_mark("]")) entry.is_after_list = entry.list_depth == 0 && entry.numbers.size() > 1;
    if (!token.is_word() || printout::is_numpy_wrapping(token)) return;
    if (says_blocked(token)) {
      entry.add(infinity);
      entry.is_answer |= !same_word(token.text, "none");
      return;
    }
    entry.has_words = true;
    entry.says_total |= token.mentions_any({"total"});
    entry.has_words_after |= !entry.numbers.empty();
    entry.is_about_the_run |= printout::is_about_the_run(token);
    entry.is_about_places |= is_one_of(token.text, {"lane", "point"}) && tokens_.next().is_number();
    if (says_answer(token)) {
      entry.is_answer = true;
      entry.is_about_places = false;
    }
  }

  void read_number(Entry& entry) {
    // After a label, "2,5" is one number. Anywhere else it is a row of two.
    printout::Tokens ahead = tokens_;
    std::string_view number;
    if (entry.has_words && entry.numbers.empty() && !tokens_.last().is_mark("[{")) {
      number = printout::take_with_commas(ahead);
    }
    if (to_number(number)) {
      tokens_ = ahead;
    } else {
      number = tokens_.take().text;
    }
    if (is_unit_of_something_else(tokens_.next()) && !tokens_.after_next().is_mark(":=")) return;
    const auto value = to_number(number);
    if (!value) text_.fail_at(number, "does not start with a number that a total can be");
    entry.add(value.value_or(0));
  }

  void read_index(Entry& entry) {
    const std::string_view index = tokens_.take().text;
    if (!entry.numbers.empty() && is_labelled_) {
      finish(entry);
      entry = {index};
    }
    is_labelled_ = true;
    const double first = to_number(index).value_or(-1) - static_cast<double>(numbers_.size());
    if (!first_index_ && (first == 0 || first == 1)) first_index_ = first;
    misplaced_ = first == first_index_ ? "" : index;
  }

  void finish(const Entry& entry) {
    if (entry.numbers.empty()) return;
    // Where tracks have labels, a line with none is a summary, even if it says "total".
    if (entry.has_words && !is_labelled_ && (!entry.is_answer || first_index_)) return;
    // So is a total that follows answers which were not called that.
    if (entry.says_total && !is_labelled_ && !numbers_.empty() && !are_totals_) return;
    are_totals_ = entry.says_total;
    if (!misplaced_.empty()) {
      text_.fail_at(misplaced_, "is labelled out of turn: it comes after " +
                                    counted(numbers_.size(), "answer"));
    }
    if (entry.has_words_between || (is_labelled_ && entry.numbers.size() > 1)) {
      text_.fail_at(entry.start, "has more than one number that could be the answer");
    }
    numbers_.insert(numbers_.end(), entry.numbers.begin(), entry.numbers.end());
    is_labelled_ = false;
  }

  printout::Text text_;
  printout::Tokens tokens_;
  std::vector<double> numbers_;
  bool is_labelled_ = false;  // Whether a track's label still awaits its number.
  bool are_totals_ = false;
  std::optional<double> first_index_;
  std::string_view misplaced_;
};

}  // namespace

std::vector<double> read_lane_answer(Input& input) { return LaneAnswerReader(input).read(); }

}  // namespace lowroad

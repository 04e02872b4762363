// A line is a row of numbers, or one number among words that say what it is. Numbers among other
// words, as in a title, are no answers.

#include "io/tables/lane_answer_reader.hpp"

#include <optional>
#include <utility>

#include "base/failure.hpp"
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
  /// What the text alone cannot tell, and the number of tracks can.
  enum class Reading : std::uint8_t { plain, rows_are_tracks, commas_part_numbers };

  LaneAnswerReader(const printout::Text& text, Reading reading)
      : text_(text), reading_(reading), tokens_(text.all()) {}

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
    bool is_last_apart = false;  // As the 2 is in "0 1 2 3 0 -> 2".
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
      } else if (entry.is_about_the_run || entry.is_about_places ||
                 printout::numbers_the_work(tokens_.last())) {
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
    const printout::Token before = tokens_.last();
    const printout::Token token = tokens_.take();
    entry.list_depth += static_cast<int>(token.is_mark("[")) - static_cast<int>(token.is_mark("]"));
    if (token.is_mark("]")) entry.is_after_list = entry.list_depth == 0 && entry.numbers.size() > 1;
    if (!token.is_word() || printout::is_numpy_wrapping(token)) return;
    if (says_blocked(token)) {
      entry.is_last_apart = !before.is_mark(",");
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
    const bool is_apart = tokens_.last().is_word() || tokens_.last().is_mark(">:=");
    if (reading_ == Reading::plain && entry.has_words && entry.numbers.empty() &&
        !tokens_.last().is_mark("[{")) {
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
    entry.is_last_apart = is_apart;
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

  void finish(Entry& entry) {
    if (reading_ == Reading::rows_are_tracks && entry.numbers.size() > 1) {
      if (!entry.is_last_apart) return;
      if (entry.numbers.size() > 2) {
        entry.numbers = {entry.numbers.back()};
        entry.has_words_between = false;
        entry.is_answer = true;
      }
    }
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

  const printout::Text& text_;
  Reading reading_;
  printout::Tokens tokens_;
  std::vector<double> numbers_;
  bool is_labelled_ = false;  // Whether a track's label still awaits its number.
  bool are_totals_ = false;
  std::optional<double> first_index_;
  std::string_view misplaced_;
};

}  // namespace

std::vector<double> read_lane_answer(Input& input, std::size_t tracks) {
  using Reading = LaneAnswerReader::Reading;
  const printout::Text text(input);
  for (const Reading reading :
       {Reading::plain, Reading::rows_are_tracks, Reading::commas_part_numbers}) {
    try {
      std::vector<double> numbers = LaneAnswerReader(text, reading).read();
      if (numbers.size() == tracks) return numbers;
    } catch (const Failure&) {
      continue;  // If no reading fits, the plain one says why.
    }
  }
  return LaneAnswerReader(text, Reading::plain).read();
}

}  // namespace lowroad

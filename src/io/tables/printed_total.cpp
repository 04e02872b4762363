#include "io/tables/printed_total.hpp"

#include <cmath>
#include <string>

#include "base/failure.hpp"
#include "io/common/fields.hpp"

namespace lowroad::printout {
namespace {

/// How plainly a number is said to be the total.
enum class Claim : std::uint8_t { none, like_a_size, announced, unlabelled, implied, total };

bool counts_something_else(const Token& word) {
  return word.mentions_any({"step", "move", "room", "cell", "node", "length", "size", "count",
                            "number", "visited", "explored", "iteration"}) ||
         is_one_of(word.text, {"paths", "routes", "rows", "cols", "columns"});
}

/// The words that lead up to a number.
struct Label {
  void add(const Token& word) {
    if (is_numpy_wrapping(word)) return;
    has_words = true;
    says_total |= word.mentions_any({"total"});
    says_cost |= word.mentions_any({"danger", "cost", "risk", "weight"});
    says_best |= word.mentions_any({"minim", "cheapest", "lowest", "answer", "result", "score"}) ||
                 is_one_of(word.text, {"min", "best", "least", "optimal", "sum", "distance"});
    says_other |= counts_something_else(word);
    says_run |= is_about_the_run(word) || is_one_of(word.text, {"average", "mean"});
  }

  /// `is_announced` says that it ends in ":" or "=".
  [[nodiscard]] Claim claim(bool is_announced) const {
    if (!has_words) return Claim::unlabelled;
    if (says_run || (says_other && !says_cost)) return Claim::none;
    if (says_total) return Claim::total;
    if (says_cost || says_best) return Claim::implied;
    return is_announced ? Claim::announced : Claim::none;
  }

  bool has_words = false;
  bool says_total = false, says_cost = false, says_best = false;
  bool says_other = false, says_run = false;
};

/// "1,234,567" and "1,234.5".
std::optional<double> grouped_value(std::string_view number) {
  std::string plain;
  for (std::size_t at = 0; at < number.size(); ++at) {
    const std::string_view group = number.substr(at + 1, 4);
    if (number[at] != ',') {
      plain += number[at];
    } else if (group.substr(0, group.find_first_of(",.")).size() != 3) {
      return std::nullopt;
    }
  }
  return to_number(plain);
}

class TotalFinder {
 public:
  TotalFinder(const Text& text, std::optional<Cell> size) : text_(text), size_(size) {}

  void read(std::string_view part) {
    if (is_announced_) end_label();  // It was the label of the cells.
    // Straight after a cell, a hyphen joins.
    if (part.starts_with('-') && part.data() != text_.all().data()) part.remove_prefix(1);
    list_depth_ = 0;
    for (Tokens tokens(part); !tokens.next().is_end();) {
      if (tokens.next().is_number()) {
        read_number(tokens);
        continue;
      }
      const Token before = tokens.last();
      const Token token = tokens.take();
      if (token.is_word()) label_.add(token);
      if (token.is_mark(":=")) is_announced_ = true;
      if (token.is_word() && !is_numpy_wrapping(token)) is_announced_ = false;
      list_depth_ += static_cast<int>(token.is_mark("[")) - static_cast<int>(token.is_mark("]"));
      is_after_listed_number_ = before.is_number() && token.is_mark(",");
      if (token.ends_line() && !(before.is_mark(":=") && holds_a_lone_number(tokens))) end_label();
      if (token.is_mark(",;|.!") && has_number_) end_label();
    }
  }

  [[nodiscard]] PrintedTotal total() const {
    if (claim_ == Claim::none)
      text_.fail("the answer has no line 'Total danger = N', or anything like one");
    if (!rival_.empty()) {
      text_.fail_at(rival_, "could be the total, but so could " + in_quotes(found_) + " on line " +
                                std::to_string(text_.line_of(found_)));
    }
    const auto value = to_number(found_);
    const auto grouped = grouped_value(found_);
    if (!value && !grouped)
      text_.fail_at(found_, "does not start with a number that a total can be");
    if (!value) return {grouped.value_or(0)};
    return {*value, contains(found_, ',') && may_group_thousands(found_) ? grouped : std::nullopt};
  }

 private:
  static bool holds_a_lone_number(Tokens line) {
    if (!line.next().is_number()) return false;
    take_with_commas(line);
    return line.next().ends_line();
  }

  void end_label() {
    label_ = {};
    has_number_ = false;
    is_announced_ = false;
  }

  /// The label of a number that has none before it, as in "6 is the least danger".
  static Claim claim_after(Tokens tokens) {
    Label label;
    while (tokens.next().is_word() || tokens.next().is_mark("(<-")) {
      if (tokens.take().is_word()) label.add(tokens.last());
    }
    // Such words are the label of what follows them.
    if (tokens.next().is_mark(":=") || tokens.next().is_number()) return Claim::none;
    return label.claim(false);
  }

  void read_number(Tokens& tokens) {
    const bool follows_number = tokens.last().is_number();
    const bool is_ordinal = tokens.last().is_mark("#") || numbers_the_work(tokens.last());
    starts_line_ = tokens.last().ends_line();
    const std::string_view number = take_with_commas(tokens);
    if (is_ordinal) return;
    const Token next = tokens.next();
    const Token beyond = tokens.after_next();
    // A term of a sum, or part of a label such as "route 1: 6".
    if (next.is_mark("+=:") && beyond.is_number()) return;
    // Other words may be the label of what follows them.
    const bool has_unit = is_one_of(next.text, {"s", "ms", "ns", "sec", "secs", "seconds"}) ||
                          ((counts_something_else(next) || is_about_the_run(next)) &&
                           !beyond.is_mark(":=") && !beyond.is_number());
    const bool is_listed =
        list_depth_ > 0 && (is_after_listed_number_ || (next.is_mark(",") && beyond.is_number()));
    const bool is_in_row = is_listed || follows_number || next.is_number();
    if (!has_unit && label_.has_words) offer(number, label_.claim(is_announced_ && !is_listed));
    if (!has_unit && !label_.has_words && !is_in_row) offer(number, claim_after(tokens));
    has_number_ = true;
    // After "danger = 6" the label is spent, but in "danger of dungeon 1 is 6" it is not.
    if (is_announced_ && next.is_word() && !same_word(next.text, "or")) end_label();
    if (is_announced_ && next.is_mark("([")) end_label();
  }

  void offer(std::string_view number, Claim claim) {
    const double value = to_number(number).value_or(std::nan(""));
    if (size_ && (value == size_->row || value == size_->col) &&
        (claim <= Claim::unlabelled || starts_line_))
      claim = std::min(claim, Claim::like_a_size);
    if (claim > claim_) {
      claim_ = claim;
      found_ = number;
      value_ = value;
      rival_ = {};
    } else if (claim == claim_ && rival_.empty() && number != found_ && value != value_) {
      rival_ = number;
    }
  }

  const Text& text_;
  std::optional<Cell> size_;
  Label label_;
  bool starts_line_ = false;
  bool has_number_ = false;    // Whether the label has had one.
  bool is_announced_ = false;  // Whether it ends in ":" or "=".
  int list_depth_ = 0;
  bool is_after_listed_number_ = false;
  Claim claim_ = Claim::none;
  std::string_view found_, rival_;
  double value_ = 0;
};

}  // namespace

PrintedTotal total_in(const Text& text, std::span<const std::string_view> parts,
                      std::optional<Cell> size) {
  TotalFinder finder(text, size);
  for (const std::string_view part : parts) finder.read(part);
  return finder.total();
}

}  // namespace lowroad::printout

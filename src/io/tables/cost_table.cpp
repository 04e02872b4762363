#include "io/tables/readers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "io/common/fields.hpp"
#include "io/common/headings.hpp"
#include "io/common/lines.hpp"
#include "io/tables/cost_entries.hpp"

namespace lowroad {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::string_view separators = "\t;,=: ";

std::optional<std::size_t> cost_column_in(const Fields& names) {
  return column_named(names, {"cost", "costs", "resistance", "friction"});
}

std::optional<std::size_t> speed_column_in(const Fields& names) {
  const auto named = column_mentioning(names, "speed");
  return named ? named : column_named(names, {"km/h", "kmh", "kph", "mph", "m/s"});
}

bool names_a_motor(std::string_view word) {
  return is_one_of(word, {"motor", "motorized", "motorised"});
}

std::optional<std::size_t> key_column_in(const Fields& names) {
  return column_named(names, {"class", "value", "code", "character", "char", "symbol"});
}

std::optional<std::size_t> low_column_in(const Fields& names) {
  return column_named(names, {"from", "min", "low", "lower"});
}

/// A line's fields, where the first may be a space, a quote or the separator itself.
Fields entry_fields(std::string_view line, char separator) {
  const bool in_quotes = line.size() > 3 && line.starts_with("\" \"");
  const bool bare = line.size() > 2 && line[1] == separator && contains(" \"',;=:", line[0]) &&
                    line[2] != line[0] && !(line[0] == ' ' && separator == ' ');
  if (!in_quotes && !bare) {
    auto fields = fields_of(line, separator);
    if (!fields.empty() && fields[0] == "\"\"") fields[0] = "\"";
    if (!fields.empty() && same_word(fields[0], "space")) fields[0] = " ";
    return fields;
  }
  auto fields = fields_of(line.substr(in_quotes ? 4 : 2), separator);
  fields.insert(fields.begin(), line.substr(in_quotes ? 1 : 0, 1));
  return fields;
}

/// Where a comment may start after the first `from` bytes. A `#` with nothing after it is a wall.
std::size_t comment_after(std::string_view line, std::size_t from) {
  const std::size_t mark = std::min(line.find('#', from + 1), line.find("//", from + 1));
  return mark < line.size() && !is_empty_row(line.substr(mark + 1)) ? mark : std::string_view::npos;
}

class TableReader {
 public:
  TableReader(const std::string& name, const Caller& caller, TableUse use)
      : name_(name),
        caller_(caller),
        use_(use),
        entries_(name, use.as_speeds ? "speed" : "cost"),
        modes_(name, "mode") {}

  void read(const Line& line) {
    line_ = line;
    const std::string_view text = trimmed(line.text);
    const bool is_end = same_word(text, "end") && !entries_.is_empty();
    has_ended_ |= is_end;
    if (is_end || is_empty_row(text)) return;
    const bool could_be_comment =
        text.starts_with("//") || (text.starts_with('#') && !starts_with_error_value(text) &&
                                   (text.size() == 1 || !contains(",;=:\t", text[1])));
    if (has_ended_) {
      if (!could_be_comment) doubt(passed_over(line, "words after 'end'"));
    } else if (!read_entry_before_comment()) {
      if (could_be_comment) return weigh_comment(text);
      if (entries_.is_empty() && speed_column_ && !std::exchange(has_only_speeds_, true)) {
        choose_columns(Fields(heading_));
        return read(line);
      }
      if (entries_.is_empty() && read_heading(text.substr(0, comment_after(text, 0)))) return;
      throw Failure(name_, line.number,
                    in_quotes(text) +
                        " is not a value, a range or one character followed by a cost, which is a "
                        "number or 'wall'");
    }
  }

  CostTable finish() {
    CostTable table = entries_.finish();
    if (speed_column_ == cost_column_) {
      table.speed_heading = heading_[cost_column_];
      if (use_.as_speeds &&
          column_mentioning(std::span(heading_).subspan(cost_column_ + 1), "speed")) {
        doubt("it has several columns of speeds, and " + in_quotes(table.speed_heading) +
              " was read; to choose another, remove the rest");
      }
    }
    if (mode_column_) *use_.motor = modes_.finish();
    return table;
  }

 private:
  void doubt(const std::string& text) const { caller_.doubt(name_, text); }

  /// With a label, an entry for `#` looks just like a comment that starts with a number.
  void weigh_comment(std::string_view text) const {
    const Fields words = fields_of(text, ' ', 2);
    if (words.size() == 2 && words[0] == "#" && to_number(words[1]))
      doubt(passed_over(line_, "a comment"));
  }

  bool read_heading(std::string_view text) {
    const std::string_view start = trimmed(text, "\t;,\"' ");
    if (start.empty() || !(is_letter(start[0]) || first_character(start).code > 0x7F)) return false;
    const auto separator = std::ranges::find_if(
        separators, [&](char mark) { return fields_of(text, mark, 3).size() > 1; });
    if (separator == separators.end()) return true;
    const Fields names = fields_of(text, *separator);
    const bool is_sentence = *separator == ' ' || *separator == ':';
    Wording wording = wording_of(names);
    // What follows the cost is a label, which says nothing of the line.
    const bool fits = to_number(names[1]) && (!is_sentence || wording.numbers < 2);
    if (fits) wording = wording_of(std::span(names).first(2));
    const LineKind kind = kind_of(wording, !fits         ? Fit::no
                                           : is_sentence ? Fit::as_words
                                                         : Fit::as_fields);
    if (kind == LineKind::doubtful ||
        (kind == LineKind::heading && !fits && same_word(names[1], "wall")))
      doubt(passed_over(line_));
    // Words with spaces between them are a title, unless they name both columns.
    const Fields words = is_sentence ? fields_of(text, ' ') : names;
    if (kind == LineKind::heading &&
        (!is_sentence || (words.size() <= 4 && (cost_column_in(words) || speed_column_in(words)) &&
                          (key_column_in(words) || low_column_in(words)))))
      choose_columns(words);
    return kind != LineKind::data;
  }

  void choose_columns(const Fields& names) {
    const std::size_t first = names[0].empty() && names.size() > 2 ? 1 : 0;  // Past an index.
    heading_ = names;
    speed_column_ = speed_column_in(names);
    if (use_.motor != nullptr)
      mode_column_ = column_named(names, {"mode", "travel_mode", "travel mode"});
    const bool takes_speed = speed_column_ && (use_.as_speeds || has_only_speeds_);
    const auto cost = takes_speed ? speed_column_ : cost_column_in(names);
    const auto key = key_column_in(names);
    named_columns_ = cost ? names.size() : 0;
    key_column_ = cost && key ? *key : cost == first ? first + 1 : first;
    cost_column_ = cost.value_or(first + 1);
    const auto low = low_column_in(names);
    high_column_ =
        low && !(cost && key) ? column_named(names, {"to", "max", "high", "upper"}) : std::nullopt;
    if (!low || !high_column_ || names.size() < 3) return high_column_.reset();
    named_columns_ = names.size();
    key_column_ = *low;
    cost_column_ = cost.value_or(std::max(*low, *high_column_) + 1);
  }

  bool read_entry_before_comment() {
    // A `#` may also be the key, the cost or part of a label, so a few are tried.
    std::size_t mark = 0;
    for (int tries = 0;
         tries < 4 && (mark = comment_after(line_.text, mark)) != std::string_view::npos; ++tries) {
      if (!line_.text.starts_with("# ") && read_entry(line_.text.substr(0, mark))) return true;
    }
    return read_entry(line_.text);
  }

  bool read_entry(std::string_view text) {
    if (auto rule = to_cost_rule(text)) {
      entries_.add(line_, *rule);
      for (CostRange& range : rule->ranges) range = {range.low, range.high};
      if (mode_column_) modes_.add(line_, *rule);
      return true;
    }
    return std::ranges::any_of(
        separators, [&](char separator) { return read_fields(entry_fields(text, separator)); });
  }

  [[nodiscard]] std::optional<CostRange> range_in(const Fields& fields) const {
    if (!high_column_) return to_range(fields[key_column_]);
    const auto low = to_number(fields[key_column_]);
    const auto high =
        *high_column_ < fields.size() ? to_number(fields[*high_column_]) : std::nullopt;
    return low && high && !std::isnan(*low) && !std::isnan(*high)
               ? std::optional(CostRange{*low, *high})
               : std::nullopt;
  }

  bool read_fields(const Fields& fields) {
    if (fields.size() <= std::max(key_column_, cost_column_)) return false;
    const std::string_view key = fields[key_column_];
    const auto value = to_number(key);
    const auto range = range_in(fields);
    const auto cost = to_cost(fields[cost_column_]);
    if (!cost ||
        !(range || (!high_column_ && (value ? std::isfinite(*value) : is_one_character(key)))))
      return false;
    if (line_.text.starts_with("# ") && key == "#") {
      if (fields.size() > 2) return false;  // A comment.
      if (std::isfinite(*cost) && to_number(trimmed(line_.text.substr(1))))
        doubt("line " + std::to_string(line_.number) + ", " + in_quotes(line_.text) +
              ", was read as the cost of '#', not as a comment; to say so, write \"#\" in quotes");
    }
    require_one_cost(key, fields);
    const auto add_to = [&](CostEntries& entries, double number) {
      if (!range) return entries.add(line_, key, number);
      entries.add(line_, {CostRule::Rank::plain, {{range->low, range->high, number, number}}});
    };
    add_to(entries_, *cost);
    if (mode_column_) add_to(modes_, is_motor(fields, *cost) ? 1 : 0);
    if (use_.motor != nullptr && !mode_column_ && std::ranges::any_of(fields, names_a_motor) &&
        !std::exchange(has_doubted_modes_, true)) {
      doubt("the mode in line " + std::to_string(line_.number) +
            " was read as a label; add a header that names its column 'mode'");
    }
    doubt_entry_in_label();
    return true;
  }

  [[nodiscard]] bool is_motor(const Fields& fields, double cost) const {
    const std::string_view mode = *mode_column_ < fields.size() ? fields[*mode_column_] : "";
    if (names_a_motor(mode)) return true;
    const bool is_wall = std::isinf(cost) || (use_.as_speeds && cost == 0);
    if (is_wall || is_one_of(mode, {"", "walk", "walking"})) return false;
    throw Failure(name_, line_.number, "the mode " + in_quotes(mode) + " must be walk or motor");
  }

  void require_one_cost(std::string_view key, const Fields& fields) const {
    const auto fail = [&](const std::string& cause) {
      throw Failure(name_, line_.number, in_quotes(key) + cause);
    };
    const std::string_view written = fields[cost_column_];
    const bool has_another =
        fields.size() > cost_column_ + 1 && to_number(fields[cost_column_ + 1]);
    const bool is_split = named_columns_ > 0 && fields.size() > named_columns_ && has_another;
    if (is_split || (contains(written, ',') && may_group_thousands(written))) {
      fail(" has a cost that reads two ways; write it with a decimal point and no grouping");
    }
    if (named_columns_ == 0 && has_another) {
      fail(
          " has more than one number; add a header that names one column 'cost', or for ranges, "
          "'from', 'to' and 'cost'");
    }
  }

  /// A quote that was left open by a slip takes in the lines below it.
  void doubt_entry_in_label() const {
    Lines lines(line_.text);
    lines.next();
    while (const auto line = lines.next()) {
      std::string_view text = line->text;
      if (to_number(take_word(text, separators)) && to_cost(take_word(text, separators))) {
        doubt(passed_over({line->text, line_.number + line->number - 1}, "part of a quoted label"));
      }
    }
  }

  const std::string& name_;
  const Caller& caller_;
  TableUse use_;
  CostEntries entries_, modes_;
  Fields heading_;
  std::optional<std::size_t> speed_column_, mode_column_;
  bool has_only_speeds_ = false;  // The first row has no cost where one would be.
  bool has_doubted_modes_ = false;
  Line line_;
  bool has_ended_ = false;  // By a line `end`, as in GRASS.
  std::size_t key_column_ = 0;
  std::optional<std::size_t> high_column_;  // If the key is a range's low end.
  std::size_t cost_column_ = 1;
  std::size_t named_columns_ = 0;  // By a header that names the cost.
};

}  // namespace

CostTable read_cost_table(Input& input, const Caller& caller, TableUse use) {
  const Bytes text = plain_text(input);
  TableReader reader(input.name(), caller, use);
  for (Lines lines(text.view); const auto line = lines.next_record();) reader.read(*line);
  return reader.finish();
}

}  // namespace lowroad

#include "io/tables/cost_lines.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "io/common/fields.hpp"
#include "io/common/headings.hpp"
#include "io/tables/cost_rules.hpp"

namespace lowroad {
namespace {

constexpr std::size_t sampled_entries = 256;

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

bool starts_as_entry(const Fields& fields) {
  return fields.size() > 1 && is_key(fields[0]) && is_cost(fields[1]);
}

bool has_a_cost(const Fields& fields) {
  return fields.size() > 1 && std::ranges::any_of(fields, is_cost);
}

bool names_amount(const ColumnName& name) { return name.names_cost() || name.names_speed(); }

template <typename Test>
std::size_t first_named(const Fields& names, Test test) {
  return static_cast<std::size_t>(
      std::ranges::find_if(names, [&](auto name) { return test(ColumnName(name)); }) -
      names.begin());
}

/// "Costs, by class" is no header.
bool has_preposition(const Fields& names) {
  return std::ranges::any_of(names, [](std::string_view name) {
    return is_one_of(take_word(name, " "), {"by", "for", "in", "of", "per"});
  });
}

/// Words with spaces between them are a title, unless they name the columns beyond doubt.
bool names_columns(const Fields& words) {
  const std::size_t amount = first_named(words, names_amount);
  const std::size_t key =
      std::min(first_named(words, names_class), first_named(words, names_low_end));
  return amount < words.size() && (key < words.size() ? key != amount : amount + 1 == words.size());
}

/// A unit in brackets stays with its word.
Fields words_of(std::string_view text) {
  Fields words;
  for (const std::string_view word : fields_of(text, ' ')) {
    if (!words.empty() && (word.starts_with('(') || word.starts_with('[')))
      words.back() = spanning(words.back(), word);
    else
      words.push_back(word);
  }
  return words;
}

SplitLine split_names(std::string_view text) {
  text = text.substr(0, comment_after(text, 0));
  for (const char separator : cost_separators) {
    Fields names = fields_of(text, separator);
    if (names.size() > 1) return {separator == ' ' ? words_of(text) : std::move(names), separator};
  }
  return {{text}, ' '};
}

bool is_sentence(const SplitLine& line) { return line.separator == ' ' || line.separator == ':'; }

LineKind kind_of_names(const SplitLine& line, const TableUse& use) {
  const Fields& names = line.fields;
  if (names.size() < 2) return LineKind::heading;
  // The columns of costs may be named by years.
  if (!is_sentence(line) && names_class(ColumnName(names[0]))) return LineKind::heading;
  const Wording wording = wording_of(names);
  if (!is_sentence(line) && wording.numbers > 1 && to_index(use.class_column))
    return LineKind::data;
  if (same_word(names[1], "wall")) return LineKind::doubtful;
  if (!to_number(names[1]) || (is_sentence(line) && wording.numbers > 1))
    return kind_of(wording, Fit::no);
  // What follows the cost is a label, which says nothing of the line.
  return kind_of(wording_of(std::span(names).first(2)),
                 is_sentence(line) ? Fit::as_words : Fit::as_fields);
}

/// Whether `line` is no entry, in which case it is added to `found`.
bool take_line(const Line& line, const TableUse& use, CostPreamble& found) {
  const std::string_view text = trimmed(line.text);
  if (is_empty_row(text) || trimmed(text, "\"").starts_with("sep=")) return true;  // Excel's hint.
  const bool has_header = !found.header.fields.empty();
  if (!text.starts_with("# ") && (to_cost_rule(text) || split_entry(line.text, 0, starts_as_entry)))
    return false;
  const bool is_comment = could_be_comment(text);
  const std::string_view start = trimmed(text, "\t;,\"' ");
  if (!is_comment &&
      (start.empty() || !(is_letter(start[0]) || first_character(start).code > 0x7F)))
    return false;
  SplitLine names = split_names(is_comment ? trimmed(text, "#/; ") : text);
  const LineKind kind = is_comment ? LineKind::heading : kind_of_names(names, use);
  // Under a header, an entry may start with its label.
  const SplitLine& header = found.header;
  const auto entry = split_entry(line.text, header.separator, has_a_cost);
  const bool is_entry = has_header && !is_comment && entry &&
                        entry->separator == header.separator &&
                        (first_named(header.fields, names_amount) < header.fields.size() ||
                         first_named(names.fields, names_amount) == names.fields.size());
  if (kind == LineKind::data || is_entry) return false;
  if (kind == LineKind::doubtful) found.doubtful.push_back(line);
  found.captions.push_back(line);
  // NumPy writes a header as a comment.
  const bool is_header = kind == LineKind::heading && names.fields.size() > 1 &&
                         !has_preposition(names.fields) && !(is_comment && has_header) &&
                         (!(is_comment || is_sentence(names)) || names_columns(names.fields));
  if (is_header) {
    found.header = std::move(names);
    found.is_surely_header = !is_comment && !is_sentence(found.header);
  }
  return true;
}

}  // namespace

std::optional<SplitLine> split_entry(std::string_view line, char usual,
                                     const std::function<bool(const Fields&)>& fits) {
  // A `#` may also be the key, the cost or part of a label, so a few are tried.
  Fields texts;
  for (std::size_t mark = 0; texts.size() < 4 && !line.starts_with("# ") &&
                             (mark = comment_after(line, mark)) != std::string_view::npos;)
    texts.push_back(line.substr(0, mark));
  texts.push_back(line);
  const std::string separators =
      (usual != 0 && usual != ' ' ? std::string(1, usual) : "").append(cost_separators);
  for (const std::string_view text : texts) {
    // Where semicolons do not separate, one beside a space starts a comment.
    const std::size_t remark =
        usual == ';' ? text.size() : std::min(text.find(" ;", 2), text.find("; ", 2));
    for (const char separator : separators) {
      if (separator != ';' && remark < text.size()) {
        if (Fields fields = entry_fields(text.substr(0, remark), separator); fits(fields))
          return SplitLine{std::move(fields), separator};
      }
      if (Fields fields = entry_fields(text, separator); fits(fields))
        return SplitLine{std::move(fields), separator};
    }
  }
  return std::nullopt;
}

bool could_be_comment(std::string_view line) {
  if (line.starts_with("; ")) return has_two_letters(line) && !contains(line.substr(1), ';');
  return line.starts_with("//") || (line.starts_with('#') && !starts_with_error_value(line) &&
                                    (line.size() == 1 || !contains(",;=:\t", line[1])));
}

CostPreamble take_preamble(Lines& lines, const TableUse& use) {
  CostPreamble found;
  for (Lines ahead = lines; const auto line = ahead.next_record(); lines = ahead) {
    if (!take_line(*line, use, found)) break;
  }
  std::size_t width = 0;
  for (Lines ahead = lines; found.sample.size() < sampled_entries;) {
    const auto line = ahead.next_record();
    if (!line) break;
    if (could_be_comment(trimmed(line->text)) || to_cost_rule(line->text)) continue;
    if (auto entry = split_entry(line->text, found.header.separator, has_a_cost))
      width = std::max(width, found.sample.emplace_back(std::move(entry->fields)).size());
  }
  if (!found.is_surely_header && width < found.header.fields.size()) found.header = {};
  return found;
}

}  // namespace lowroad

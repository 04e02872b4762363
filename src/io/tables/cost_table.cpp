#include "io/tables/readers.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "graph/walls.hpp"
#include "io/common/fields.hpp"
#include "io/common/lines.hpp"

namespace lowroad {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::string_view separators = "\t;,=: ";

std::optional<double> to_cost(std::string_view text) {
  if (same_word(text, "wall") || same_word(text, "missing")) return infinity;
  const auto cost = to_cell(text);
  return cost && std::isnan(*cost) ? infinity : cost;
}

std::optional<std::size_t> column_named(const Fields& names, const Fields& choices) {
  const auto found =
      std::find_first_of(names.begin(), names.end(), choices.begin(), choices.end(), same_word);
  return found != names.end() ? std::optional<std::size_t>(found - names.begin()) : std::nullopt;
}

std::optional<std::size_t> cost_column_in(const Fields& names) {
  return column_named(names, {"cost", "costs", "resistance", "friction"});
}

std::optional<std::size_t> key_column_in(const Fields& names) {
  return column_named(names, {"class", "value", "code", "character", "char", "symbol"});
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

class TableReader {
 public:
  explicit TableReader(const std::string& name) : table_{.name = name, .is_given = true} {}

  void read(const Line& line) {
    if (is_empty_row(line.text)) return;
    for (const char separator : separators) {
      if (read_entry(line, entry_fields(line.text, separator))) return;
    }
    const std::string_view text = trimmed(line.text);
    const bool comment =
        text.starts_with('#') && (text.size() == 1 || !contains(",;=:\t", text[1]));
    if (comment && !starts_with_error_value(text)) return;
    if (!is_empty() || !read_heading(text)) {
      throw Failure(table_.name, line.number,
                    in_quotes(text) + " is not a value or one character followed by a cost, " +
                        "which is a number or 'wall'");
    }
  }

  CostTable finish() {
    if (is_empty()) throw Failure(table_.name, "the cost table is empty");
    return std::move(table_);
  }

 private:
  [[nodiscard]] bool is_empty() const { return table_.values.empty() && table_.characters.empty(); }

  bool read_heading(std::string_view text) {
    const std::string_view start = trimmed(text, "\t;,\"' ");
    if (start.empty() || !(is_letter(start[0]) || first_character(start).code > 0x7F)) return false;
    for (const char separator : separators) {
      const Fields names = fields_of(text, separator);
      // Words with spaces between them are a title, unless they name both columns.
      const bool is_title =
          separator == ' ' && (names.size() > 4 || !cost_column_in(names) || !key_column_in(names));
      if (names.size() < 2 || is_title || separator == ':') continue;
      if (to_number(names[1])) return false;
      choose_columns(names);
      break;
    }
    return true;
  }

  void choose_columns(const Fields& names) {
    const std::size_t first = names[0].empty() && names.size() > 2 ? 1 : 0;  // Past an index.
    const auto cost = cost_column_in(names);
    const auto key = key_column_in(names);
    named_columns_ = cost ? names.size() : 0;
    key_column_ = cost && key ? *key : cost == first ? first + 1 : first;
    cost_column_ = cost.value_or(first + 1);
  }

  bool read_entry(const Line& line, const Fields& fields) {
    if (fields.size() <= std::max(key_column_, cost_column_)) return false;
    const std::string_view key = fields[key_column_];
    const auto value = to_number(key);
    const auto cost = to_cost(fields[cost_column_]);
    if (!cost || !(value ? std::isfinite(*value) : is_one_character(key))) return false;
    if (key == "#" && line.text.starts_with("# ") && fields.size() > 2) return false;  // A comment.
    const auto fail = [&](const std::string& cause) {
      throw Failure(table_.name, line.number, in_quotes(key) + cause);
    };
    if (*cost < 0) fail(" has a negative cost; to block it, write 'wall'");
    const std::string_view written = fields[cost_column_];
    const bool is_split = named_columns_ > 0 && fields.size() > named_columns_ &&
                          fields.size() > cost_column_ + 1 && to_number(fields[cost_column_ + 1]);
    if (is_split || (contains(written, ',') && may_group_thousands(written))) {
      fail(" has a cost that reads two ways; write it with a decimal point and no grouping");
    }
    if (named_columns_ == 0 && fields.size() > cost_column_ + 1 &&
        to_number(fields[cost_column_ + 1])) {
      fail(" has more than one number; add a header that names one column 'cost'");
    }
    const double held =
        value ? table_.values.emplace(*value, *cost).first->second
              : table_.characters.emplace(first_character(key).code, *cost).first->second;
    if (held != *cost) fail(" already has another cost");
    return true;
  }

  CostTable table_;
  std::size_t key_column_ = 0;
  std::size_t cost_column_ = 1;
  std::size_t named_columns_ = 0;  // By a header that names the cost.
};

}  // namespace

CostTable read_cost_table(Input& input) {
  const Bytes text = plain_text(input);
  TableReader reader(input.name());
  Lines lines(text.view);
  while (const auto line = lines.next()) reader.read(*line);
  return reader.finish();
}

}  // namespace lowroad

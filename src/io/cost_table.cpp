#include "io/cost_table.hpp"

#include <cmath>

#include "core/walls.hpp"
#include "io/failure.hpp"
#include "io/fields.hpp"
#include "io/lines.hpp"
#include "io/strings.hpp"
#include "io/utf8.hpp"

namespace lowroad {
namespace {

constexpr std::string_view separators = "\t;,=: ";

std::optional<double> to_cost(std::string_view text) {
  if (same_word(text, "wall") || same_word(text, "missing")) return infinity;
  const auto cost = to_cell(text);
  return cost && std::isnan(*cost) ? infinity : cost;
}

bool is_character(std::string_view text) {
  return !text.empty() && first_character(text).size == text.size();
}

/// A line's fields, where the first may be a space, a quote or the separator itself.
std::vector<std::string_view> entry_fields(std::string_view line, char separator) {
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
  explicit TableReader(const std::string& name) : table_{name} {}

  void read(const Line& line) {
    if (is_empty_row(line.text)) return;
    for (const char separator : separators) {
      if (read_entry(line, entry_fields(line.text, separator))) return;
    }
    const std::string_view text = trimmed(line.text);
    if (text.starts_with('#') && (text.size() == 1 || !contains(",;=:", text[1]))) return;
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
      const auto names = fields_of(text, separator);
      if (names.size() < 2) continue;
      key_column_ = names[0].empty() && names.size() > 2 ? 1 : 0;  // Under it is an index.
      cost_column_ = key_column_ + 1;
      cost_is_named_ = false;
      for (std::size_t column = cost_column_; column < names.size() && separator != ' '; ++column) {
        for (const std::string_view name : {"cost", "costs", "resistance", "friction"}) {
          if (!same_word(names[column], name)) continue;
          cost_column_ = column;
          cost_is_named_ = true;
        }
      }
      break;
    }
    return true;
  }

  bool read_entry(const Line& line, const std::vector<std::string_view>& fields) {
    if (fields.size() <= cost_column_) return false;
    const std::string_view key = fields[key_column_];
    const auto value = to_number(key);
    const auto cost = to_cost(fields[cost_column_]);
    if (!cost || !(value ? std::isfinite(*value) : is_character(key))) return false;
    if (key == "#" && line.text.starts_with("# ") && fields.size() > 2) return false;  // A comment.
    const auto fail = [&](const std::string& cause) {
      throw Failure(table_.name, line.number, in_quotes(key) + cause);
    };
    if (*cost < 0) fail(" has a negative cost; to block it, write 'wall'");
    if (!cost_is_named_ && fields.size() > cost_column_ + 1 &&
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
  bool cost_is_named_ = false;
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

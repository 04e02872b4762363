#include "io/tables/readers.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "graph/grid.hpp"
#include "io/common/fields.hpp"
#include "io/common/headings.hpp"
#include "io/common/lines.hpp"
#include "io/tables/hash_rows.hpp"
#include "io/tables/query_columns.hpp"
#include "lowroad/error.hpp"

namespace lowroad {
namespace {

using Fields = std::vector<std::string_view>;

Fields split(std::string_view line) {
  const std::string_view inside = trimmed(line, " \t,;");
  if (inside.starts_with('"') && inside.find('"', 1) == inside.size() - 1)
    line = trimmed(inside, "\"");
  for (const char separator : {'\t', ';', ','}) {
    if (contains(inside, separator)) return fields_of(line, separator);
  }
  return fields_of(trimmed(line, " \t,;"), ' ');
}

class QueryReader {
 public:
  QueryReader(const std::string& file, const GridView& grid, const Caller& caller)
      : file_(file), grid_(grid), caller_(caller) {}

  void read(const Line& line) {
    if (is_empty_row(line.text)) return;
    line_ = line;
    const Fields fields = split(line.text);
    if (result_.is_scenario) return read_scenario();
    if (result_.queries.empty() && !has_ends(fields) && read_heading(fields)) return;
    const std::string_view start = trimmed(line.text, " \t\"");
    if (start.starts_with('#') && !starts_with_error_value(start) && !has_ends(fields)) return;
    hash_rows_.see(line);
    if (fields.size() < *std::max_element(columns_.begin(), columns_.end()) + 1 ||
        fields.size() > width_) {
      fail("a query is from_row,from_col,to_row,to_col, but this has " +
           counted(fields.size(), "field"));
    }
    const auto part = [&](std::size_t place) {
      const std::string_view text = fields[columns_.at(place)];
      if (could_be_thousands(text, place % 2 == 0 ? grid_.rows() : grid_.cols()))
        fail(in_quotes(text) + " reads two ways; write whole numbers with no marks");
      return index(text);
    };
    add({{part(0), part(1)}, {part(2), part(3)}});
  }

  QueryFile finish() {
    if (result_.queries.empty() && !has_header_ && !result_.is_scenario) {
      throw Failure(file_, "the file is empty: it has no rows of from_row,from_col,to_row,to_col");
    }
    hash_rows_.require_names(file_);
    return std::move(result_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Failure(file_, line_.number, cause);
  }

  [[nodiscard]] std::int32_t index(std::string_view text) const {
    if (const auto value = to_index(text)) return *value;
    fail(text.empty() ? "a field is empty" : in_quotes(text) + " is not a row or column number");
  }

  [[nodiscard]] bool has_ends(const Fields& fields) const {
    return std::ranges::all_of(columns_, [&](std::size_t column) {
      return column < fields.size() && to_number(fields[column]);
    });
  }

  void add(Query query) {
    try {
      require_on_grid(grid_, query.start, "the start");
      require_on_grid(grid_, query.goal, "the goal");
    } catch (const Error& error) {
      fail(error.what());
    }
    result_.queries.push_back(query);
  }

  bool read_heading(Fields fields) {
    if (fields.size() == 2 && same_word(fields[0], "version")) return result_.is_scenario = true;
    // NumPy's mark before a header is not a column.
    const bool is_comment = trimmed(line_.text).starts_with('#');
    if (line_.text.starts_with("# ") && !fields.empty() && fields[0] == "#")
      fields.erase(fields.begin());
    if (const auto named = is_comment && has_header_ ? std::nullopt : query_columns_in(fields)) {
      columns_ = *named;
      width_ = fields.size();
      return has_header_ = true;
    }
    const Wording wording = wording_of(fields);
    const std::string_view start = trimmed(line_.text, " \t,;\"#(");
    const bool is_sentence = line_.text.find_first_of("\t;,") == std::string_view::npos;
    const LineKind kind = kind_of(wording, fields.size() != width_ ? Fit::any
                                           : is_sentence           ? Fit::as_words
                                                                   : Fit::as_fields);
    if (start.empty() || is_digit(start[0]) || start[0] == '-' || kind == LineKind::data)
      return false;
    if (kind == LineKind::doubtful && !is_comment) {
      // A lost query would put every later total on the wrong line.
      if (!reads_as_title(line_.text))
        fail(in_quotes(trimmed(line_.text)) + " is not a query; if it is a title, start it with #");
      caller_.doubt(file_, passed_over(line_));
    }
    if (wording.numbers == 0 && fields.size() >= 4 && !(is_comment && has_header_))
      read_other_names(fields);
    return true;
  }

  void read_other_names(const Fields& names) {
    const bool has_index = names.size() == 5 && (names[0].empty() || is_index_name(names[0]));
    const bool is_header = has_index || names.size() == 4 || !reads_as_title(line_.text);
    if (is_header && names_another_order(std::span(names).subspan(has_index ? 1 : 0, 4))) {
      fail(
          "queries are rows and columns, not x and y, with the start first; for another order, "
          "name the columns from_row, from_col, to_row and to_col");
    }
    if (has_index) {
      columns_ = {1, 2, 3, 4};
      width_ = 5;
    }
    has_header_ = names.size() == width_;
  }

  // The bucket and the map's name, which may hold spaces, come before the seven numbers.
  void read_scenario() {
    const Fields all = fields_of(line_.text, ' ');
    if (all.size() < 9) fail("a scenario has 9 fields, but this has " + std::to_string(all.size()));
    const auto number = [&](std::size_t place) { return index(all[all.size() - 7 + place]); };
    if (number(0) != grid_.cols() || number(1) != grid_.rows()) {
      fail("it is for a map " + std::to_string(number(0)) + " wide and " +
           std::to_string(number(1)) + " high, but the grid is " + std::to_string(grid_.cols()) +
           " wide and " + std::to_string(grid_.rows()) + " high");
    }
    add({{number(3), number(2)}, {number(5), number(4)}});
  }

  const std::string& file_;
  const GridView& grid_;
  const Caller& caller_;
  Line line_;
  QueryFile result_;
  HashRows hash_rows_;
  QueryColumns columns_{0, 1, 2, 3};
  std::size_t width_ = 4;
  bool has_header_ = false;
};

}  // namespace

QueryFile read_queries(Input& input, const GridView& grid, const Caller& caller) {
  const Bytes text = plain_text(input);
  QueryReader reader(input.name(), grid, caller);
  for (Lines lines(text.view); const auto line = lines.next_record();) reader.read(*line);
  return reader.finish();
}

}  // namespace lowroad

#include "io/tables/table_reader.hpp"

#include <algorithm>
#include <utility>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "graph/words.hpp"
#include "io/common/column_name.hpp"
#include "io/common/headings.hpp"

namespace lowroad {
namespace {

/// Spaces would close the gap of an empty field, or split one, and so shift the columns after it.
bool passes_over_separators(const SplitLine& row) {
  if (row.dialect.separator != ' ' || row.fields.empty()) return false;
  const auto ends_field = [](std::string_view word) {
    return !word.empty() && contains(",;|", word.back());
  };
  return contains(spanning(row.fields.front(), row.fields.back()), '\t') ||
         std::ranges::any_of(row.fields, ends_field);
}

LineKind kind_of_title(const Caption& title, const TableKind& kind, std::size_t width) {
  const Fields& fields = title.split.fields;
  const auto has_unit = [&](std::string_view field) {
    return kind.is_value != nullptr && !to_cell(field) && std::ranges::any_of(field, is_digit) &&
           kind.is_value(field);
  };
  if (std::ranges::any_of(fields, has_unit)) return LineKind::data;
  const Fit fit = fields.size() != width                 ? Fit::any
                  : title.split.dialect.separator == ' ' ? Fit::as_words
                                                         : Fit::as_fields;
  // Such as -,-,-,- for values that are missing.
  if (fit != Fit::any && !has_two_letters(title.line.text) && title.line.text.starts_with('-'))
    return LineKind::data;
  const LineKind by_words = kind_of(wording_of(fields), fit);
  const std::string_view start = trimmed(title.line.text, " \t,;\"(+-");
  const bool starts_as_row = !start.empty() && is_digit(start[0]);
  return by_words == LineKind::heading && starts_as_row ? LineKind::ambiguous : by_words;
}

}  // namespace

TableReader::TableReader(std::string file, std::string_view text, const TableKind& kind,
                         const Diagnostics& diagnostics)
    : TableReader(std::move(file), text, kind,
                  find_header(text, kind).value_or(TableLayout::usual_for(kind)), diagnostics) {}

TableReader::TableReader(std::string file, std::string_view text, TableKind kind,
                         TableLayout layout, const Diagnostics& diagnostics)
    : file_(std::move(file)), kind_(std::move(kind)), layout_(std::move(layout)), lines_(text) {
  for (Lines ahead = lines_; const auto line = next_row(ahead);) {
    line_ = *line;
    if (!take_caption(*line, diagnostics)) break;
    // The last comments are read again, since `use_columns` may show them to be rows.
    if (!captions_.back().is_comment || line->number == header_line()) lines_ = ahead;
  }
}

void TableReader::use_columns(ColumnList columns, std::size_t width) {
  layout_.choices = {std::move(columns)};
  layout_.width = width;
}

bool TableReader::next() {
  while (const auto line = next_row(lines_)) {
    line_ = *line;
    if (!split_row(line->text)) continue;
    while (row_.fields.size() > layout_.width && row_.fields.back().empty()) row_.fields.pop_back();
    hash_rows_.see(*line);
    require_width();
    return true;
  }
  hash_rows_.require_names(file_);
  return false;
}

std::int32_t TableReader::to_grid_index(std::string_view text, std::int64_t count) const {
  if (could_be_thousands(text, count))
    fail(in_quotes(text) + " reads two ways; write whole numbers with no marks");
  const auto index = to_index(text);
  if (index == 0 && first_index > 0) fail("rows and columns count from 1, so there is no 0");
  if (index) return *index - first_index;
  fail(text.empty() ? "a field is empty" : in_quotes(text) + " is not a row or column number");
}

void TableReader::fail(const std::string& cause) const {
  throw Failure(file_, line_.number, cause);
}

std::optional<SplitLine> TableReader::split_if_row(std::string_view line) const {
  if (kind_.syntax.has_free_text) {
    SplitLine row = split_line(line, layout_.dialect, kind_.syntax);
    return layout_.fits(row.fields, kind_) ? std::optional(std::move(row)) : std::nullopt;
  }
  return split_to_fit(line, layout_.dialect.separator, kind_.syntax, [this](const SplitLine& row) {
    return layout_.fits(row.fields, kind_) && !passes_over_separators(row);
  });
}

/// False for a comment. A faulty row is split too, so that its fault can be named.
bool TableReader::split_row(std::string_view line) {
  const bool is_comment = is_comment_row(line, kind_.syntax);
  if (is_comment && !kind_.has_hash_rows) return false;
  const auto is_plain = [&](char byte) {
    return is_digit(byte) || byte == layout_.dialect.separator;
  };
  // A row of names may have no values to go by, and one of whole numbers needs no trials.
  if (!is_comment && (kind_.syntax.has_free_text || std::ranges::all_of(line, is_plain))) {
    row_ = split_line(line, layout_.dialect, kind_.syntax);
    return true;
  }
  std::optional<SplitLine> row = split_if_row(line);
  if (!row && is_comment) return false;
  row_ = row ? std::move(*row) : split_by_first(line, kind_.syntax);
  layout_.dialect = row_.dialect;
  return true;
}

/// Whether `line` is above the rows.
bool TableReader::take_caption(const Line& line, const Diagnostics& diagnostics) {
  if (line.number == header_line()) {
    captions_.push_back(layout_.header.value());
    return true;
  }
  const bool is_above_header = line.number < header_line();
  if (!is_above_header && (kind_.syntax.has_free_text || split_if_row(line.text))) return false;
  const std::size_t width = is_above_header ? kind_.columns.size() : layout_.width;
  const Caption title = title_of(line, kind_.syntax);
  // Beside names, only a whole row can be told from a title.
  const LineKind kind = title.is_comment             ? LineKind::heading
                        : split_if_row(line.text)    ? LineKind::data
                        : kind_.syntax.has_free_text ? LineKind::heading
                                                     : kind_of_title(title, kind_, width);
  if (kind == LineKind::data && !is_above_header) return false;
  if (kind == LineKind::data) {
    fail("it could be " + std::string(kind_.row) +
         ", but comes before the header; move it, or start it with #");
  }
  if (kind == LineKind::ambiguous) {
    if (!reads_as_title(line.text)) {
      fail(in_quotes(trimmed(line.text)) + " is not " + std::string(kind_.row) +
           "; if it is a title, start it with #");
    }
    diagnostics.warn(file_, passed_over(line));
  }
  if (!layout_.header && !kind_.find_columns) require_whole_header(title);
  captions_.push_back(title);
  return true;
}

/// Under a header that lacks a column, the usual order is unlikely to hold.
void TableReader::require_whole_header(const Caption& title) const {
  if (title.split.dialect.separator == ' ' && title.split.fields.size() != layout_.width) return;
  for (const std::string_view heading : title.split.fields) {
    for (const std::string_view name : kind_.columns) {
      if (ColumnName(heading).is({ColumnName(name).without({})}))
        fail("a header must name each of " + listed(kind_.columns, " and ") + " once");
    }
  }
}

void TableReader::require_width() const {
  const std::size_t size = row_.fields.size();
  const bool has_free_text = kind_.syntax.has_free_text;
  const bool is_long = size > layout_.width && !kind_.has_labels;
  // With spaces between names, nothing shows which field is missing.
  const bool is_short = size <= std::ranges::max(layout_.choices.front()) ||
                        (size < layout_.width && has_free_text && separator() == ' ');
  if (!is_long && !is_short) return;
  const std::string has = "it has " + counted(size, "field");
  if (!layout_.header && !has_free_text)
    fail(has + ", so it is not " + std::string(kind_.row) + " (" + listed(kind_.columns) + ")");
  fail(has + ", but the table has " + counted(layout_.width, "column") +
       (is_long && has_free_text ? "; put quotes round a field that holds the separator" : ""));
}

}  // namespace lowroad

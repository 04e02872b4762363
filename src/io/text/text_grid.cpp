#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/common/fields.hpp"
#include "io/common/headings.hpp"
#include "io/text/readers.hpp"

namespace lowroad {
namespace {

/// What `--skip-rows` would have to be to pass `line`.
std::string rows_through(std::string_view text, const Line& line) {
  std::size_t count = 0;
  Lines lines(text);
  for (auto next = lines.next(); next && next->number <= line.number; next = lines.next()) ++count;
  return std::to_string(count);
}

bool counts_from_zero(const Line& line, const Layout& layout) {
  Splitter splitter(layout.content_of(line.text), layout.separator.value_or(' '));
  std::size_t count = 0;
  for (; const auto field = splitter.next(); ++count) {
    if (*field != std::to_string(count)) return false;
  }
  return count > 1;
}

/// What else the first row could be, if anything.
std::string_view other_reading(const Line& line, const Layout& layout, const GridView& grid) {
  if (grid.rows() < 2 || layout.has_index || layout.size) return {};
  if (layout.separator && counts_from_zero(line, layout)) return "column numbers";
  const auto size = to_size_line(line);
  const bool fits = size && grid.rows() > 2 && size->fits(grid.rows() - 1, grid.cols());
  return fits ? "the grid's size" : "";
}

void weigh_size_line(const std::string& file, const SizeLine& size, const Line& first,
                     const Caller& caller, GridFile& grid) {
  const GridView& view = grid.stored.view;
  const std::string line =
      "line " + std::to_string(size.line.number) + ", " + in_quotes(trimmed(size.line.text));
  if (!size.fits(view.rows(), view.cols())) {
    throw Failure(file, first.number,
                  "this row has " + counted(view.cols(), "cell") + ", but " + line +
                      ", is neither such a row nor the grid's size (" +
                      std::to_string(view.rows()) + " x " + std::to_string(view.cols()) +
                      "); see " + caller.option("skip-rows") + ", " + caller.option("separator") +
                      " and " + caller.option("shape"));
  }
  if (!size.second && view.rows() != view.cols()) {
    grid.doubts.push_back(line + ", was read as the number of rows");
  }
}

/// Read as a title, an Esri header would lose its nodata value and its cell size.
void refuse_esri_header(const std::string& file, Lines lines, const Line& first_row) {
  for (auto line = lines.next(); line && line->number < first_row.number; line = lines.next()) {
    std::string_view text = line->text;
    const std::string_view key = take_word(text, " \t,;:=\"");
    if (!same_word(key, "nodata_value") && !same_word(key, "cellsize")) continue;
    throw Failure(file, line->number,
                  in_quotes(key) +
                      " belongs to an Esri header, which must begin the file, with a plain key and "
                      "value on each line");
  }
}

GridFile read_rows(const std::string& file, std::string_view text, const Lines& lines,
                   const ReadOptions& options, const Legend& legend) {
  std::vector<Line> comments;
  Layout layout = sample_layout({lines, legend, comments}, options, legend);
  skip_headings(layout, legend);
  const std::optional<Line> first = layout.rows.peek();
  if (!first) {
    throw Failure(file, options.skip_rows > 0U
                            ? "the grid is empty after " + options.caller.option("skip-rows")
                            : "the file is empty: it has no row of cells");
  }
  refuse_esri_header(file, lines, *first);
  GridFile grid = layout.separator ? read_separated(file, layout, legend)
                                   : read_packed(file, layout, legend, options.digits);
  if (layout.size && !layout.shape)
    weigh_size_line(file, *layout.size, *first, options.caller, grid);

  grid.doubts.insert(grid.doubts.begin(), layout.doubts.begin(), layout.doubts.end());
  for (const Line& comment : comments) {
    if (could_be_row(comment, layout, legend))
      grid.doubts.push_back(passed_over(comment, "a comment"));
  }
  if (const auto other = other_reading(*first, layout, grid.stored.view);
      !other.empty() && options.skip_rows != 0U) {
    grid.doubts.push_back(
        "line " + std::to_string(first->number) + " was read as a row; if it is " +
        std::string(other) + ", give " +
        options.caller.option("skip-rows", rows_through(text, *first)) +
        (options.skip_rows ? "" : ", or if not, " + options.caller.option("skip-rows", "0")));
  }
  return grid;
}

Lines lines_after(std::string_view text, std::size_t rows) {
  Lines lines(text);
  for (std::size_t skipped = 0; skipped < rows && lines.next();) ++skipped;
  return lines;
}

}  // namespace

GridFile read_text_grid(const std::string& file, std::string_view text,
                        const ReadOptions& options) {
  const Legend legend(options);
  const std::size_t skipped = options.skip_rows.value_or(0);
  const Lines lines = lines_after(text, skipped);
  if (legend.cost_of('[') || legend.cost_of('(') || legend.cost_of('{'))
    return read_rows(file, text, lines, options, legend);
  if (const auto unboxed = without_boxes(file, text, lines)) {
    ReadOptions spaced = options;
    spaced.separator = ' ';
    return read_rows(file, *unboxed, lines_after(*unboxed, skipped), spaced, legend);
  }
  if (auto grid = read_bracketed(file, lines, legend, options.shape.has_value()))
    return std::move(*grid);
  return read_rows(file, text, lines, options, legend);
}

}  // namespace lowroad

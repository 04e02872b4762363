#include <algorithm>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/gdal/library.hpp"
#include "io/gdal/objects.hpp"
#include "io/gdal/vectors.hpp"
#include "platform/files/memory.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::gdal {
namespace {

/// Calls `take` with the cells of each row, until it returns false.
template <typename Take>
void each_row(const Session& gdal, Handle sheet, Take take) {
  gdal->OGR_L_ResetReading(sheet);
  std::vector<std::string> cells(
      static_cast<std::size_t>(gdal->OGR_FD_GetFieldCount(gdal->OGR_L_GetLayerDefn(sheet))));
  while (const Owned row{gdal->OGR_L_GetNextFeature(sheet), {gdal->OGR_F_Destroy}}) {
    for (std::size_t at = 0; at < cells.size(); ++at)
      cells[at] = gdal->OGR_F_GetFieldAsString(row.get(), static_cast<int>(at));
    if (!take(cells)) return;
  }
}

std::ptrdiff_t count_filled(const std::vector<std::string>& cells) {
  return std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); });
}

Handle chosen_sheet(const Session& gdal, Handle book, const std::string& file,
                    const std::string& wanted) {
  std::vector<Handle> sheets(static_cast<std::size_t>(gdal->GDALDatasetGetLayerCount(book)));
  for (std::size_t at = 0; at < sheets.size(); ++at)
    sheets[at] = gdal->GDALDatasetGetLayer(book, static_cast<int>(at));
  const auto name_of = [&](Handle sheet) { return std::string_view(gdal->OGR_L_GetName(sheet)); };
  const auto names = [&] {
    return listed(sheets, ", ", [&](Handle sheet) { return in_quotes(name_of(sheet)); });
  };
  if (!wanted.empty()) {
    // No two sheets differ only in case.
    for (const Handle sheet : sheets) {
      if (same_word(name_of(sheet), wanted)) return sheet;
    }
    throw Failure(file, "it has no sheet " + in_quotes(wanted) + ", only " + names());
  }
  std::erase_if(sheets, [&](Handle sheet) {
    bool is_blank = true;
    each_row(gdal, sheet, [&](const auto& cells) { return is_blank = count_filled(cells) == 0; });
    return is_blank;
  });
  if (sheets.size() == 1) return sheets.front();
  if (sheets.empty()) throw Failure(file, "the workbook is empty");
  throw Failure(file, "it has the sheets " + names() + "; choose one, as in " + file + ':' +
                          escaped(name_of(sheets.front())));
}

void append_row(const std::vector<std::string>& cells, std::string& text) {
  // A cell that is alone may be a comment.
  const std::string_view marks = count_filled(cells) > 1 ? "\t\r\n\",;=:|# " : "\r\n\",";
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) text += ',';
    const std::string_view quote = cell.find_first_of(marks) != std::string::npos ? "\"" : "";
    text += quote;
    for (const char letter : cell) text.append(letter == '"' ? 2 : 1, letter);
    text += quote;
  }
  text += '\n';
}

}  // namespace

std::string sheet_as_csv(const std::string& file, const std::string& sheet) {
  const Session gdal(require(file, "this is a workbook; reading it", Use::vectors));
  // Every row comes as it is, since the readers of tables find the header and the numbers.
  std::list<Setting> settings;
  for (const Text name : {"OGR_XLSX_HEADERS", "OGR_ODS_HEADERS", "OGR_XLS_HEADERS"})
    settings.emplace_back(*gdal, name, "DISABLE");
  for (const Text name : {"OGR_XLSX_FIELD_TYPES", "OGR_ODS_FIELD_TYPES", "OGR_XLS_FIELD_TYPES"})
    settings.emplace_back(*gdal, name, "STRING");
  const std::vector<std::string> drivers{"XLSX", "ODS", "XLS"};
  const Owned book =
      dataset_of(gdal, gdal->GDALOpenEx(full_path(file).c_str(), as_vector | verbosely,
                                        as_list(drivers).data(), nullptr, nullptr));
  const auto fail = [&] {
    throw Failure(file, "GDAL cannot read it as a workbook, so save it as CSV: " +
                            escaped(gdal.last_error("it may be cut short or corrupt")));
  };
  if (!book) fail();
  std::string text;
  std::size_t checked_size = 1U << 20U;
  each_row(gdal, chosen_sheet(gdal, book.get(), file, sheet), [&](const auto& cells) {
    if (text.size() > checked_size) require_memory(file, "the sheet", checked_size *= 2);
    append_row(cells, text);
    return true;
  });
  if (gdal.has_failed()) fail();
  return text;
}

}  // namespace lowroad::gdal

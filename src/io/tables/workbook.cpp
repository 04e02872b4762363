#include "io/tables/workbook.hpp"

#include <optional>

#include "base/strings.hpp"
#include "io/common/text_input.hpp"
#include "io/gdal/vectors.hpp"
#include "platform/files/paths.hpp"

namespace lowroad {
namespace {

/// How much of `path` names a workbook. A sheet's name cannot have a colon in it.
std::optional<std::size_t> size_of_name(const std::string& path) {
  const std::string file = is_there(path) ? path : path.substr(0, path.rfind(':'));
  const bool is_one =
      is_one_of(ending_of(file), {".xlsx", ".xlsm", ".xls", ".ods"}) && is_file(file);
  return is_one ? std::optional(file.size()) : std::nullopt;
}

/// Some programs export text under such a name, for Excel to open.
bool is_text(const std::string& file) { return !is_binary(Input(file).peek(512)); }

}  // namespace

bool is_workbook(const std::string& path) { return size_of_name(path).has_value(); }

Input open_table(const std::string& path) {
  const std::optional<std::size_t> size = size_of_name(path);
  if (!size || (size == path.size() && is_text(path))) return Input(path);
  const std::string sheet = path.substr(std::min(*size + 1, path.size()));
  return {path, gdal::sheet_as_csv(path.substr(0, *size), sheet)};
}

}  // namespace lowroad

#include "inputs.hpp"

#include <charconv>
#include <cpp11/doubles.hpp>
#include <cpp11/strings.hpp>

#include "graph/words.hpp"
#include "io/gdal/geometry.hpp"
#include "io/geo/systems.hpp"

namespace lowroad::r {
namespace {

using job::Dataset;

std::string text_in(SEXP text) {
  return text == R_NilValue ? "" : cpp11::as_cpp<std::string>(text);
}

std::vector<double> numbers_in(SEXP numbers) {
  if (numbers == R_NilValue) return {};
  return cpp11::as_cpp<std::vector<double>>(numbers);
}

/// A raster's values lie row after row, and a matrix's column after column.
GridFile grid_in(const cpp11::list& data, const std::string& name) {
  SEXP values = data["values"];
  const std::vector<double> terms = numbers_in(data["transform"]);
  if (terms.empty()) {
    require_shape(name, Rf_nrows(values), Rf_ncols(values));
    const StoredGrid stored = matrix_grid(values);
    GridFile file{stored, "a matrix", stored.wall_value};
    file.is_two_valued = TYPEOF(values) == LGLSXP;
    file.unit = text_in(data["unit"]);
    return file;
  }
  const auto sides = cpp11::as_cpp<std::vector<int>>(data["sides"]);
  const StoredGrid stored{{cpp11::safe[REAL_RO](values), sides[0], sides[1]}, nullptr};
  GridFile file{stored, "a raster"};
  file.is_two_valued = cpp11::as_cpp<bool>(data["is_logical"]);
  file.unit = text_in(data["unit"]);
  file.companions = cpp11::as_cpp<std::vector<std::string>>(data["files"]);
  Georeference place;
  std::ranges::copy(terms, place.transform.begin());
  if (!place.is_usable()) throw Failure(name, "its extent gives the cells no area");
  const std::string crs = text_in(data["crs"]);
  file.georeference = crs.empty() ? place : in_system(place, crs, name);
  return file;
}

/// sf gives well-known binary as bytes, and terra in hexadecimal.
std::vector<std::string> wkb_in(SEXP shapes) {
  std::vector<std::string> all;
  if (TYPEOF(shapes) == VECSXP) {
    for (SEXP bytes : cpp11::list(shapes))
      all.emplace_back(RAW(bytes), RAW(bytes) + XLENGTH(bytes));
    return all;
  }
  for (const std::string& hex : cpp11::as_cpp<std::vector<std::string>>(shapes)) {
    std::string& bytes = all.emplace_back();
    for (std::size_t at = 0; at + 1 < hex.size(); at += 2) {
      unsigned char byte = 0;
      std::from_chars(&hex[at], &hex[at + 2], byte, 16);
      bytes += static_cast<char>(byte);
    }
  }
  return all;
}

job::ShapeTable shapes_in(const cpp11::list& data, const std::string& name) {
  const std::vector<std::string> bytes = wkb_in(data["wkb"]);
  const std::vector<std::string_view> shapes(bytes.begin(), bytes.end());
  job::ShapeTable table{{name, gdal::features_from_wkb(name, shapes)}, {}};
  if (const std::string crs = text_in(data["crs"]); !crs.empty())
    table.shapes.features.system = in_system({}, crs, name).system;
  const cpp11::list columns(data["columns"]);
  const cpp11::strings headings(data["headings"]);
  for (R_xlen_t at = 0; at < columns.size(); ++at) {
    Attribute& column = table.columns.emplace_back(Attribute{headings[at], {}});
    if (TYPEOF(columns[at]) == REALSXP)
      column.values = numbers_in(columns[at]);
    else
      column.values = cpp11::as_cpp<std::vector<std::string>>(columns[at]);
  }
  return table;
}

Dataset dataset_in(const cpp11::list& data) {
  const std::string kind = text_in(data["kind"]);
  const std::string name = text_in(data["name"]);
  if (kind == "grid") return Dataset::in_memory(name, grid_in(data, name));
  if (kind == "shapes") return Dataset::in_memory(name, shapes_in(data, name));
  if (kind == "table") return Dataset::in_memory(name, job::CsvText{text_in(data["csv"])});
  if (kind == "file") return {name};
  const auto number = cpp11::as_cpp<double>(data["value"]);
  return Dataset::in_memory(to_text(number), number);
}

}  // namespace

std::string as_argument(std::string_view option, std::string_view value) {
  std::string name(option);
  std::ranges::replace(name, '-', '_');
  const std::string keyword = as_keyword(option, value);
  std::string spelled = keyword.substr(keyword.find('=') + 1);
  if (spelled.empty()) return '`' + name + '`';
  return name + (spelled.starts_with('(') ? " = c" : " = ") + spelled;
}

StoredGrid matrix_grid(SEXP matrix) {
  const std::ptrdiff_t rows = Rf_nrows(matrix);
  const std::ptrdiff_t cols = Rf_ncols(matrix);
  const void* const values = cpp11::safe[DATAPTR_RO](matrix);
  if (TYPEOF(matrix) == REALSXP) return {{values, CostType::f64, rows, cols, 8, 8 * rows}, nullptr};
  return {{values, CostType::i32, rows, cols, 4, 4 * rows}, nullptr, NA_INTEGER};
}

void read_setting(const cpp11::list& setting, const job::Command& command, job::Job& job) {
  const job::Option& option = command.option(text_in(setting["option"]));
  const std::string text = text_in(setting["text"]);
  const std::vector<double> numbers = numbers_in(setting["numbers"]);
  const Dataset data = setting["data"] == R_NilValue ? Dataset() : dataset_in(setting["data"]);
  try {
    option.read(job, {text, numbers, data ? &data : nullptr});
  } catch (const std::exception& error) {
    throw Failure(as_argument(option.name, data ? "" : text), error.what());
  }
}

}  // namespace lowroad::r

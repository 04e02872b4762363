#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <map>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "graph/walls.hpp"
#include "io/common/fields.hpp"
#include "io/common/grid_builder.hpp"
#include "io/common/grid_file.hpp"
#include "io/common/lines.hpp"
#include "io/common/whole_numbers.hpp"
#include "io/grid/readers.hpp"
#include "io/text/rows.hpp"

namespace lowroad {
namespace {

constexpr std::array<std::string_view, 12> keys{
    "ncols",    "nrows", "xllcorner", "yllcorner",    "xllcenter", "yllcenter",
    "cellsize", "dx",    "dy",        "nodata_value", "xllcentre", "yllcentre"};

std::optional<std::string_view> key_of(std::string_view line) {
  const std::string_view word = take_word(line, " \t");
  const auto key =
      std::find_if(keys.begin(), keys.end(), [&](auto known) { return same_word(word, known); });
  return key != keys.end() ? std::optional(*key) : std::nullopt;
}

std::optional<double> to_value(std::string_view word) {
  if (const auto value = to_number(word)) return value;
  return same_word(word, "null") ? std::nan("") : to_cell(word);
}

class EsriHeader {
 public:
  /// Takes the header's lines off `lines`.
  EsriHeader(const std::string& file, Lines& lines) : file_(file) {
    for (Lines ahead = lines; const auto line = ahead.next(); lines = ahead) {
      const auto key = key_of(line->text);
      if (!key) break;
      const std::string_view text = trimmed(trimmed(line->text).substr(key->size()));
      const auto value = to_value(text);
      const auto fail = [&](const std::string& cause) {
        throw Failure(file, line->number, std::string(*key) + cause);
      };
      if (!value) fail(" is " + in_quotes(text) + ", which is not a number");
      if (!values_.emplace(*key, *value).second) fail(" is given twice");
    }
  }

  [[nodiscard]] std::optional<double> find(std::string_view key) const {
    const auto entry = values_.find(key);
    return entry != values_.end() ? std::optional(entry->second) : std::nullopt;
  }

  [[nodiscard]] double get(std::string_view key) const {
    if (const auto value = find(key)) return *value;
    throw Failure(file_, "the header has no " + std::string(key));
  }

  [[nodiscard]] std::size_t side(std::string_view key) const {
    const double value = get(key);
    if (value >= 0 && value < 1e18 && std::floor(value) == value)
      return static_cast<std::size_t>(value);
    throw Failure(file_, std::string(key) + " must be a whole number above 0");
  }

  [[nodiscard]] Georeference georeference() const {
    const double width = get(find("dx") ? "dx" : "cellsize");
    const double height = get(find("dx") || find("dy") ? "dy" : "cellsize");
    const double top = corner("yll", height) + get("nrows") * height;
    Georeference place{{corner("xll", width), width, 0, top, 0, -height}};
    if (!place.is_usable() || !place.is_north_up()) {
      throw Failure(file_, "the origin must be finite and the cell size above 0");
    }
    return place;
  }

 private:
  [[nodiscard]] double corner(const std::string& axis, double side) const {
    for (const char* const centre : {"center", "centre"}) {
      if (const auto value = find(axis + centre)) return *value - side / 2;
    }
    return get(axis + "corner");
  }

  const std::string& file_;
  std::map<std::string_view, double> values_;
};

bool is_nodata(double value, double nodata) {
  // The ends of float's range are written with more digits in the header than in the cells.
  return value == nodata || (std::abs(nodata) > 3.4e38 && std::abs(value / nodata - 1) < 1e-5);
}

void read_cells(const std::string& file, Lines lines, double nodata, std::size_t count,
                const Caller& caller, GridBuilder& cells) {
  const bool is_whole = std::abs(nodata) < 0x1p31 && nodata == std::floor(nodata);
  const auto whole_nodata = is_whole ? static_cast<std::int32_t>(nodata) : GridBuilder::whole_wall;
  WholeNumbers whole_numbers;
  while (const auto line = lines.next()) {
    if (const auto numbers = whole_numbers.parse(line->text, ' '); !numbers.empty()) {
      for (std::int32_t& number : numbers) {
        number = number == whole_nodata ? GridBuilder::whole_wall : number;
      }
      cells.add(numbers);
    } else {
      for (Splitter words(line->text, ' '); const auto word = words.next();) {
        const auto value = to_value(*word);
        if (!value) throw Failure(file, line->number, "a cell" + why_not_a_cell(*word, caller));
        cells.add(is_nodata(*value, nodata) ? infinity : *value);
      }
    }
    if (cells.size() > count) {
      throw Failure(file, line->number,
                    "there are more cells than the " + std::to_string(count) + " in the header");
    }
  }
}

}  // namespace

bool is_esri_ascii(std::string_view text) {
  Lines lines(text.substr(0, 4096));
  const auto line = lines.next();
  if (!line || !key_of(line->text)) return false;
  // Column names could start with "dx".
  const auto words = fields_of(line->text, ' ');
  return words.size() == 2 && !key_of(words[1]);
}

GridFile read_esri_ascii(const std::string& file, std::string_view text, const Caller& caller) {
  Lines lines(text);
  const EsriHeader header(file, lines);
  const std::size_t rows = header.side("nrows");
  const std::size_t cols = header.side("ncols");
  require_shape(file, rows, cols);
  const Georeference place = header.georeference();
  const std::string promise = "the file is cut short: its header promises " + std::to_string(rows) +
                              " x " + std::to_string(cols) + " cells, but it holds ";
  if (rows * cols > lines.rest().size()) throw Failure(file, promise + "fewer");
  GridBuilder cells(file);
  read_cells(file, lines, header.find("nodata_value").value_or(std::nan("")), rows * cols, caller,
             cells);
  if (cells.size() < rows * cols) throw Failure(file, promise + std::to_string(cells.size()));
  GridFile grid{cells.finish(rows, cols), "Esri ASCII grid", header.find("nodata_value")};
  grid.georeference = place;
  return grid;
}

void read_prj(const std::string& file, GridFile& grid) {
  for (const char* const ending : {".prj", ".PRJ"}) {
    const std::string path = std::filesystem::path(file).replace_extension(ending);
    std::error_code ignored;
    if (!grid.georeference || path == file || !std::filesystem::is_regular_file(path, ignored))
      continue;
    Input input(path);
    const Bytes text = plain_text(input);
    std::string_view rest = trimmed(text.view);
    grid.georeference->system = rest;
    std::string_view kind = take_word(rest, " \t\r\n[");
    if (same_word(kind, "Projection")) kind = take_word(rest, " \t\r\n");  // ArcInfo's older form.
    grid.georeference->in_degrees = same_word(kind.substr(0, 4), "GEOG");
    grid.companions.push_back(path);
    return;
  }
}

}  // namespace lowroad

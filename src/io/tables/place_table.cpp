#include "io/tables/place_table.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "io/common/column_name.hpp"
#include "io/common/fields.hpp"
#include "io/common/lines.hpp"
#include "io/geo/systems.hpp"
#include "io/tables/hash_rows.hpp"
#include "io/tables/place_kinds.hpp"

namespace lowroad {
namespace {

using Record = std::vector<std::string>;

constexpr int most_lines_before_header = 20;
constexpr std::string_view record_separators = ",;\t| ";

// A table's own system is longitude and latitude.
using Axes = FeatureFile::Frame;

/// Which axes a column's name belongs to, and whether it is their y.
std::optional<std::pair<Axes, bool>> plain_axis_named(std::string_view name) {
  if (is_one_of(name, {"lon", "long", "lng", "longitude", "decimalLongitude"}))
    return {{Axes::own, false}};
  if (is_one_of(name, {"lat", "latitude", "decimalLatitude"})) return {{Axes::own, true}};
  if (is_one_of(name, {"x", "easting", "point_x"})) return {{Axes::map, false}};
  if (is_one_of(name, {"y", "northing", "point_y"})) return {{Axes::map, true}};
  if (is_one_of(name, {"col", "column"})) return {{Axes::cells, false}};
  if (is_one_of(name, {"row"})) return {{Axes::cells, true}};
  return std::nullopt;
}

/// The same for a name with more to it, such as X_COORD, ycoord or "Latitude (deg)".
std::optional<std::pair<Axes, bool>> axis_named(std::string_view heading) {
  const std::string rest =
      ColumnName(heading).without({"point", "pos", "position", "utm", "gps", "map", "m", "decimal",
                                   "dd", "deg", "degrees", "wgs", "84"});
  std::string_view name = rest;
  for (const std::string_view word : {"coordinates", "coordinate", "coords", "coord"}) {
    if (name.starts_with(word)) name.remove_prefix(word.size());
    if (name.ends_with(word)) name.remove_suffix(word.size());
  }
  return plain_axis_named(name);
}

std::string plain_field(std::string_view field) {
  return std::string(trimmed(made_plain(field), " \t\"'"));
}

bool is_number_field(const std::string& field) { return to_number(plain_field(field)).has_value(); }

struct Dialect {
  char separator = ',';
  /// As a spreadsheet saves rows that it took for one column.
  bool quotes_lines = false;

  [[nodiscard]] Record split(std::string_view line) const {
    if (quotes_lines) return Dialect{separator}.split(Dialect{'\n'}.split(line).front());
    const std::string spaced = separator == ' ' ? made_plain(line) : "";
    if (separator == ' ') line = spaced;
    Record record;
    // An apostrophe may start a name.
    Splitter splitter(line, separator, "\"");
    while (const auto field = splitter.next()) {
      std::string& text = record.emplace_back();
      for (std::size_t at = 0; at < field->size(); ++at) {
        text += (*field)[at];
        if (field->substr(at).starts_with("\"\"")) ++at;
      }
    }
    return record;
  }
};

struct PlaceHeader {
  Dialect dialect;
  Record names;
  /// For each of `Axes`, the columns that claim to be its x, and its y.
  std::array<std::array<std::vector<std::size_t>, 2>, 3> columns = {};

  [[nodiscard]] const auto& of(Axes axes) const {
    return columns.at(static_cast<std::size_t>(axes));
  }
  [[nodiscard]] bool has(Axes axes) const { return !of(axes)[0].empty() && !of(axes)[1].empty(); }
  /// Whether `row` has numbers for one kind of coordinates.
  [[nodiscard]] bool fits(const Record& row) const {
    return std::ranges::any_of(columns, [&](const auto& pair) {
      return std::ranges::all_of(pair, [&](const auto& claims) {
        return !claims.empty() && claims[0] < row.size() && is_number_field(row[claims[0]]);
      });
    });
  }
};

std::optional<PlaceHeader> header_in(std::string_view line) {
  if (line.starts_with("# ")) line.remove_prefix(2);
  for (const bool quotes_lines : {false, true}) {
    for (const char separator : record_separators) {
      PlaceHeader header{{separator, quotes_lines}, Dialect{separator, quotes_lines}.split(line)};
      for (std::string& name : header.names) name = plain_field(name);
      // A plain x counts before an x_coord.
      for (const auto named : {plain_axis_named, axis_named}) {
        const auto before = header.columns;
        for (std::size_t at = 0; at < header.names.size(); ++at) {
          const auto axis = named(trimmed(header.names[at], at == 0 ? "#" : ""));
          const auto kind = static_cast<std::size_t>(axis ? axis->first : Axes::own);
          if (axis && before.at(kind)[axis->second].empty())
            header.columns.at(kind)[axis->second].push_back(at);
        }
      }
      if (header.has(Axes::own) || header.has(Axes::map) || header.has(Axes::cells)) return header;
    }
  }
  return std::nullopt;
}

/// Leaves `lines` after the header. Of several, as when a title mentions x and y, the last counts.
std::optional<PlaceHeader> take_header(Lines& lines, std::optional<Line>& passed_row) {
  std::optional<PlaceHeader> found;
  Lines ahead = lines;
  std::vector<Line> before;
  for (int count = 0; count < most_lines_before_header; ++count) {
    const std::optional<Line> line = ahead.next_record();
    if (!line || line->text.size() > 1U << 16U) break;
    const std::string_view text = trimmed(line->text);
    if (found && std::ranges::any_of(found->dialect.split(text), is_number_field)) break;
    if (auto header = header_in(line->text); header && !(found && text.starts_with('#'))) {
      found = std::move(header);
      lines = ahead;
    } else if (!found && !text.starts_with('#')) {
      before.push_back(*line);
    }
  }
  for (const Line& line : before) {
    if (found && found->fits(found->dialect.split(line.text))) passed_row = line;
  }
  return found;
}

std::optional<Line> next_row(Lines& lines) {
  std::optional<Line> line = lines.next_record();
  while (line && is_empty_row(line->text)) line = lines.next_record();
  return line;
}

/// That of `id x y`, if the first row is like that.
std::optional<PlaceHeader> implied_header(Lines lines) {
  std::optional<Line> line = next_row(lines);
  while (line && trimmed(line->text).starts_with('#')) line = next_row(lines);
  for (const char separator : line ? record_separators : "") {
    const Record row = Dialect{separator}.split(line.value().text);
    if (row.size() != 3 || !is_number_field(row[1]) || !is_number_field(row[2])) continue;
    PlaceHeader header{{separator}, {"id", "x", "y"}};
    header.columns.at(static_cast<std::size_t>(Axes::map)) = {{{1}, {2}}};
    return header;
  }
  return std::nullopt;
}

/// A grid of ids is mostly 0, and a list has that id once at most.
bool is_grid_of_ids(Lines lines, Dialect dialect, Shape grid) {
  std::size_t rows = 0;
  std::size_t zeros = 0;
  for (auto line = next_row(lines); line; line = next_row(lines), ++rows)
    zeros += to_number(dialect.split(line->text).front()) == 0.0 ? 1 : 0;
  return zeros > 1 || (grid.cols == 3 && grid.rows == rows);
}

class PlaceRows {
 public:
  PlaceRows(const std::string& file, PlaceHeader header, const PlaceUse& use)
      : header_(std::move(header)), use_(use), file_{file} {
    choose_axes();
    file_.attributes = header_.names;
    const Record& names = header_.names;
    auto id = std::ranges::find(names, use.id);
    if (id == names.end())
      id = std::ranges::find_if(names, [&](const auto& name) { return same_word(name, use.id); });
    id_ = static_cast<std::size_t>(id - names.begin());
    if (id != names.end()) file_.labels.emplace();
  }

  void add(const Line& line) {
    line_ = line.number;
    Record row = header_.dialect.split(line.text);
    while (row.size() > header_.names.size() && row.back().empty()) row.pop_back();
    const bool is_long_enough = row.size() > std::max(x_, y_);
    if (trimmed(line.text).starts_with('#') && !header_.fits(row)) return;
    hash_rows_.see(line);
    // With spaces between them, nothing shows which field is missing.
    const std::size_t count = header_.names.size();
    if (row.size() > count || !is_long_enough ||
        (row.size() < count && header_.dialect.separator == ' ')) {
      fail("it has " + counted(row.size(), "field") + ", but the table has " +
           counted(count, "column") +
           (row.size() > count ? "; put quotes round a field that holds the separator" : ""));
    }
    row.resize(count);
    if (file_.labels) file_.labels->push_back(row[id_]);
    lines_.push_back(line_);
    for (Coordinates& kind : kinds_)
      kind.points.push_back(&kind == kinds_.data() ? point_in(row)
                                                   : spare_point_in(row, kind.frame));
  }

  FeatureFile take() {
    hash_rows_.require_names(file_.name);
    const Coordinates chosen = reconciled(file_.name, std::move(kinds_), lines_, use_);
    file_.frame = chosen.frame;
    if (chosen.frame == Axes::own) file_.features.system = wgs84;
    for (const std::optional<Point>& point : chosen.points) {
      ++file_.features.count;
      if (point) file_.features.add(Figure::Kind::point, std::array{*point});
    }
    return std::move(file_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Failure(file_.name, line_, cause);
  }

  [[nodiscard]] std::optional<Point> point_in(const Record& row) const {
    const std::optional<double> x = coordinate(row, x_, use_.grid.cols);
    const std::optional<double> y = coordinate(row, y_, use_.grid.rows);
    if (!x || !y) return std::nullopt;
    if (axes_ == Axes::own && (std::abs(*y) > 90 || std::abs(*x) > 360)) {
      fail("longitude " + row[x_] + " and latitude " + row[y_] + " are not on the globe" +
           (std::abs(*x) <= 90 && std::abs(*y) <= 360 ? "; they may be swapped"
                                                      : "; call map coordinates x and y"));
    }
    const double to_centre = axes_ == Axes::cells ? 0.5 : 0;
    return Point{*x + to_centre, *y + to_centre};
  }

  /// Columns that are not the first choice may hold anything.
  [[nodiscard]] std::optional<Point> spare_point_in(const Record& row, Axes axes) const {
    const auto x = to_number(plain_field(row[header_.of(axes)[0][0]]));
    const auto y = to_number(plain_field(row[header_.of(axes)[1][0]]));
    if (!x || !y || !std::isfinite(*x + *y)) return std::nullopt;
    const double to_centre = axes == Axes::cells ? 0.5 : 0;
    return Point{*x + to_centre, *y + to_centre};
  }

  void choose_axes() {
    const std::array order = !use_.is_on_a_map ? std::array{Axes::cells, Axes::map, Axes::own}
                             : use_.has_system ? std::array{Axes::own, Axes::map, Axes::cells}
                                               : std::array{Axes::map, Axes::cells, Axes::own};
    for (const Axes axes : order) {
      if (!header_.has(axes)) continue;
      kinds_.push_back({axes, in_quotes(header_.names[header_.of(axes)[0][0]]) + " and " +
                                  in_quotes(header_.names[header_.of(axes)[1][0]])});
    }
    if (use_.coordinates && header_.has(*use_.coordinates))
      std::erase_if(kinds_,
                    [&](const Coordinates& kind) { return kind.frame != use_.coordinates; });
    axes_ = kinds_.front().frame;
    for (const auto& claims : header_.of(axes_)) {
      if (claims.size() == 1) continue;
      throw Failure(file_.name, "the columns " + in_quotes(header_.names[claims[0]]) + " and " +
                                    in_quotes(header_.names[claims[1]]) +
                                    " are both the same coordinate; rename one");
    }
    x_ = header_.of(axes_)[0][0];
    y_ = header_.of(axes_)[1][0];
  }

  [[nodiscard]] std::optional<double> coordinate(const Record& row, std::size_t column,
                                                 std::size_t cells) const {
    const std::string text = plain_field(row[column]);
    const std::optional<double> number = to_number(text);
    if (text.empty() || is_missing_mark(text) || (number && std::isnan(*number))) return {};
    if (!number || std::isinf(*number) || (axes_ == Axes::cells && !to_index(text))) {
      fail(escaped(header_.names[column]) + " is " + in_quotes(text) + ", which is not a " +
           (axes_ == Axes::cells ? "whole number" : "decimal number"));
    }
    if (axes_ == Axes::cells && could_be_thousands(text, static_cast<std::int64_t>(cells)))
      fail(in_quotes(text) + " reads two ways; write whole numbers with no marks");
    return number;
  }

  PlaceHeader header_;
  const PlaceUse& use_;
  FeatureFile file_;
  Axes axes_ = Axes::map;
  std::size_t x_ = 0, y_ = 0, id_ = 0, line_ = 0;
  std::vector<Coordinates> kinds_;  // The first is that of `axes_`.
  std::vector<std::size_t> lines_;
  HashRows hash_rows_;
};

}  // namespace

bool may_be_place_table(std::string_view start, const PlaceUse& use) {
  Lines lines(start);
  std::optional<Line> passed_row;
  return take_header(lines, passed_row) || (use.is_on_a_map && implied_header(lines));
}

std::optional<FeatureFile> read_place_table(const std::string& file, std::string_view text,
                                            const PlaceUse& use) {
  Lines lines(text);
  std::optional<Line> passed_row;
  std::optional<PlaceHeader> header = take_header(lines, passed_row);
  if (passed_row) {
    throw Failure(file, passed_row->number,
                  "it could be a place, but comes before the header; move it, or start it with #");
  }
  if (!header) {
    header = use.is_on_a_map ? implied_header(lines) : std::nullopt;
    if (!header || is_grid_of_ids(lines, header->dialect, use.grid)) return std::nullopt;
  }
  PlaceRows rows(file, std::move(*header), use);
  while (const auto line = next_row(lines)) rows.add(*line);
  return rows.take();
}

}  // namespace lowroad

#include "io/common/wkt.hpp"

#include <cmath>
#include <vector>

#include "base/strings.hpp"
#include "io/common/fields.hpp"

namespace lowroad {
namespace {

// The parts between the first brackets, which may be nodes themselves; none if those do not close.
std::vector<std::string_view> parts_of_node(std::string_view node) {
  std::vector<std::string_view> parts;
  bool is_quoted = false;
  for (std::size_t at = 0, start = 0, depth = 0; at < node.size(); ++at) {
    const char letter = node[at];
    is_quoted ^= letter == '"';
    if (is_quoted) continue;
    if (letter == '[' && depth++ == 0) start = at + 1;
    if (depth == 1 && (letter == ',' || letter == ']')) {
      parts.push_back(trimmed(node.substr(start, at - start)));
      start = at + 1;
    }
    if (letter == ']' && depth > 0 && --depth == 0) return parts;
  }
  return {};
}

bool is_node(std::string_view node, std::string_view name) {
  return same_word(trimmed(node.substr(0, node.find('['))), name);
}

std::string_view child_of(std::string_view node, std::string_view name) {
  for (const std::string_view part : parts_of_node(node)) {
    if (is_node(part, name)) return part;
  }
  return {};
}

// NaN if it has none there.
double number_in(std::string_view node, std::size_t place) {
  const std::vector<std::string_view> parts = parts_of_node(node);
  return (place < parts.size() ? to_number(parts[place]) : std::nullopt).value_or(std::nan(""));
}

}  // namespace

std::optional<Measures> measures_in(std::string_view wkt) {
  const bool in_degrees = is_node(wkt, "GEOGCS");
  if (!in_degrees && !is_node(wkt, "PROJCS")) return std::nullopt;
  const std::string_view globe = in_degrees ? wkt : child_of(wkt, "GEOGCS");
  const std::string_view spheroid = child_of(child_of(globe, "DATUM"), "SPHEROID");
  const double unit = number_in(child_of(wkt, "UNIT"), 1);
  const double radius = number_in(spheroid, 1);
  const double inverse = number_in(spheroid, 2);
  if (!(unit > 0 && radius > 0 && (inverse == 0 || inverse > 1) && std::isfinite(unit + radius))) {
    return std::nullopt;
  }
  return Measures{in_degrees, unit, {radius, inverse == 0 ? 0 : 1 / inverse}};
}

std::optional<double> height_unit_in(std::string_view wkt) {
  for (const std::string_view kind : {"VERTCS[", "VERT_CS[", "VERTCRS["}) {
    const std::size_t unit = wkt.find("UNIT[", wkt.find(kind));
    const double metres = unit == std::string_view::npos ? 0 : number_in(wkt.substr(unit), 1);
    if (metres > 0 && std::isfinite(metres)) return metres;
  }
  // ArcInfo's older form has a line such as "Zunits FEET".
  while (!wkt.empty()) {
    if (!same_word(take_word(wkt, " \t\r\n"), "Zunits")) continue;
    const std::string_view unit = take_word(wkt, " \t\r\n");
    if (is_one_of(unit, {"FEET", "METERS"})) return same_word(unit, "FEET") ? 0.3048 : 1;
  }
  return std::nullopt;
}

}  // namespace lowroad

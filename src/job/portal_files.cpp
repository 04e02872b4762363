#include "job/portal_files.hpp"

#include <array>

#include "graph/words.hpp"
#include "io/common/column_name.hpp"
#include "io/common/text_input.hpp"
#include "io/grid/raster_names.hpp"
#include "job/feature_files.hpp"
#include "job/locating.hpp"
#include "job/open_ground.hpp"

namespace lowroad::job {
namespace {

FeatureFile shapes_of(const Dataset& data, const std::string& attribute, const Map& map,
                      const Problem& problem) {
  auto read = read_features(data, attribute, map, problem);
  if (auto* const file = std::get_if<FeatureFile>(&read)) return std::move(*file);
  throw Failure(data.name, "it is a grid, and portals are a table or a vector file of lines");
}

/// The two ends of a feature, which may be in parts that follow each other.
std::array<Point, 2> ends_of_line(const Features& features, std::span<const Figure> parts) {
  const auto is_line = [](const Figure& part) { return part.kind == Figure::Kind::line; };
  if (parts.empty() || !std::ranges::all_of(parts, is_line))
    throw Failure("it is not a line; draw one from each portal's start to its end");
  const auto is_gap = [&](const Figure& one, const Figure& next) {
    const Point end = features.points_of(one).back();
    const Point start = features.points_of(next).front();
    return end.x != start.x || end.y != start.y;
  };
  if (std::ranges::adjacent_find(parts, is_gap) != parts.end())
    throw Failure(
        "it is several lines; make a feature of each (as with ogr2ogr -explodecollections)");
  return {features.points_of(parts.front()).front(), features.points_of(parts.back()).back()};
}

PortalFile portals_along_lines(const PortalSource& source, const Map& map, const Problem& problem) {
  const PortalCosts& costs = source.costs;
  const std::string attribute = costs.column.empty() ? "cost" : costs.column;
  const FeatureFile lines = shapes_of(source.data, attribute, map, problem);
  if (!costs.number && !lines.labels && lines.features.count > 0) {
    throw Failure(missing_attribute(lines, attribute).what() +
                  ("; name the costs' attribute, or give one cost for all, as in " +
                   problem.context().option("portals", "FILE=10")));
  }
  PortalFile file{
      {lines.name, {.system = lines.features.system}, lines.frame, {}, {}, lines.companions},
      {},
      costs.number ? "" : attribute};
  std::string where;
  try {
    std::optional<std::vector<std::string>> one_way;
    if (const auto column = one_way_column(lines.attributes))
      one_way = source.data.as<FeatureFile>() != nullptr
                    ? lines.second
                    : shapes_of(source.data, lines.attributes[*column], map, problem).labels;
    std::span<const Figure> rest = lines.features.figures;
    for (std::size_t at = 0; at < lines.features.count; ++at) {
      where = "feature " + std::to_string(at + 1);
      std::size_t count = 0;
      while (count < rest.size() && rest[count].feature == at) ++count;
      for (const Point end : ends_of_line(lines.features, rest.first(count))) {
        ++file.ends.features.count;
        file.ends.features.add(Figure::Kind::point, std::array{end});
      }
      rest = rest.subspan(count);
      file.entries.push_back(
          {where, costs.number ? *costs.number : to_portal_cost(lines.labels.value()[at]),
           one_way && to_one_way((*one_way)[at])});
    }
  } catch (const Failure& failure) {
    throw Failure(lines.name, (where.empty() ? "" : where + ": ") + failure.what());
  }
  return file;
}

PortalFile read_portal_file(const PortalSource& source, const Map& map, const Problem& problem) {
  const std::string path = split_layer(source.data.path()).first;
  if (source.data.as<FeatureFile>() != nullptr || source.data.as<ShapeTable>() != nullptr ||
      is_named_for_vectors(path) || ending_of(path) == ".json" ||
      (!path.empty() && is_folder(path)))
    return portals_along_lines(source, map, problem);
  Input input = source.data.open();
  const Bytes text = text_as_written(input);
  PortalFile file =
      read_portal_table(input.name(), text.view, source.costs, use_on(map, "", problem));
  require_clear_cells(file.ends, map, problem);
  return file;
}

void require_unit_of_totals(const PortalFile& file, const Rules& rules) {
  const ColumnName name(file.cost_heading);
  const bool is_seconds = name.has({"s", "sec", "secs", "seconds"});
  const bool is_minutes = name.has({"min", "mins", "minutes"});
  const bool is_other = name.has({"h", "hr", "hrs", "hours", "days"});
  const bool in_seconds = rules.slope == Slope::naismith;
  if (!name.names_speed() &&
      !((rules.unit || in_seconds) && (is_other || (in_seconds ? is_minutes : is_seconds))))
    return;
  throw Failure(file.ends.name, "its " + in_quotes(file.cost_heading) +
                                    " is not in the unit of the totals" +
                                    (rules.unit   ? ", which is minutes"
                                     : in_seconds ? ", which is seconds"
                                                  : "") +
                                    "; convert it, and rename it");
}

/// One for each end.
SiteFile ends_on(const PortalFile& file, const Map& map, const Problem& problem) {
  SiteFile ends{file.ends.name, {}, {}, why_apart(file.ends, map, problem.context())};
  for (const PortalFile::Entry& entry : file.entries) {
    ends.sites.insert(ends.sites.end(), 2,
                      {.id = entry.where,
                       .is_points = true,
                       .is_on_map = file.ends.frame != FeatureFile::Frame::cells});
  }
  const Features points = located(file.ends, map, problem.context());
  for (const Figure& figure : points.figures) {
    Site& site = ends.sites[figure.feature];
    site.positions = {points.points[figure.first]};
    if (const auto cell = cell_holding(site.positions[0], map.costs.view)) site.cells = {*cell};
  }
  return ends;
}

void require_ends_on_grid(const PortalFile& file, const SiteFile& ends, const Map& map,
                          const Problem& problem) {
  const auto lost =
      std::ranges::find_if(ends.sites, [](const Site& site) { return site.cells.empty(); });
  if (lost == ends.sites.end()) return;
  const auto at = static_cast<std::size_t>(lost - ends.sites.begin());
  const Point end = file.ends.features.points[at];
  const bool is_cell = file.ends.frame == FeatureFile::Frame::cells;
  const std::string given =
      is_cell ? to_text(end.y - 0.5 + first_index) + ',' + to_text(end.x - 0.5 + first_index)
              : to_text(end.x) + ',' + to_text(end.y);
  const GridView& grid = map.costs.view;
  throw Failure(
      ends.name,
      lost->id + ": its " + (at % 2 == 0 ? "start (" : "end (") + given + ") is off " + map.name +
          ", which has " +
          (is_cell ? shape_of(grid) + " cells, counted from " + index_text(0) + "; correct it"
                   : map.file.georeference.value().extent_of(grid) +
                         "; correct it, or move it with " + problem.context().option("snap")));
}

}  // namespace

std::vector<Portal> read_portals(const PortalSource& source, const Map& map, const Problem& problem,
                                 const Rules& rules, std::vector<std::string>& companions) {
  const PortalFile file = read_portal_file(source, map, problem);
  std::ranges::copy(file.ends.companions, std::back_inserter(companions));
  require_unit_of_totals(file, rules);
  if (file.entries.empty()) {
    problem.context().warn(file.ends.name, "it has no portals");
    return {};
  }
  SiteFile ends = ends_on(file, map, problem);
  if (!problem.snap) require_ends_on_grid(file, ends, map, problem);
  const Losses losses = put_on_open_ground(ends, map, problem, rules);
  require_ends_on_grid(file, ends, map, problem);
  losses.tell(problem.skips_unusable, problem);
  std::vector<Portal> portals;
  // One with an end on a wall is shut.
  for (std::size_t at = 0; const PortalFile::Entry& entry : file.entries) {
    portals.push_back(
        {ends.sites[at].cells[0], ends.sites[at + 1].cells[0], entry.cost, entry.one_way});
    at += 2;
  }
  return portals;
}

}  // namespace lowroad::job

#include "job/places.hpp"

#include <algorithm>

#include "graph/words.hpp"
#include "io/geo/systems.hpp"
#include "job/locating.hpp"
#include "job/open_ground.hpp"
#include "job/values.hpp"

namespace lowroad::job {
namespace {

/// Reads the starts, the goals or the stops, as `side` is "from", "to" or "via".
class EndReader {
 public:
  EndReader(const Map& map, const Problem& problem, std::string side)
      : map_(map), view_(map.costs.view), problem_(problem), side_(std::move(side)) {}

  Site operator()(std::span<const Cell> list) const { return {"", {list.begin(), list.end()}}; }
  Site operator()(Edge edge) const { return {"", edge_cells(view_, map_.compass.on_grid(edge))}; }
  Site operator()(const Dataset& /*file*/) const { return {}; }

  Site operator()(Cell cell) const {
    if (view_.contains(cell)) return {"", {cell}};
    throw Failure(map_.name,
                  option("", to_text(cell)) + " is off the grid, whose rows are " + index_text(0) +
                      " to " + index_text(view_.rows() - 1) + " and columns " + index_text(0) +
                      " to " + index_text(view_.cols() - 1) +
                      (view_.contains({cell.col, cell.row}) ? "; the row comes first"
                       : map_.file.georeference ? "; for map coordinates, use " + option("-xy")
                                                : ""));
  }

  Site operator()(Point point) const { return site_at(point, point, {point.y, point.x}, "-xy"); }

  Site operator()(OnGlobe end) const {
    const Georeference& place = georeference("-lonlat");
    if (place.system.empty()) {
      throw Failure(map_.name, "it has no coordinate system, so name one with " +
                                   problem_.context().option("crs") + ", or use " + option("-xy"));
    }
    const Georeference globe{.system = std::string(wgs84), .in_degrees = true};
    std::vector<Point> both{end.point, {end.point.y, end.point.x}};
    if (!may_share_system(globe, place)) both = carried(both, globe, place, map_.name);
    return site_at(end.point, both[0], both[1], "-lonlat");
  }

 private:
  [[nodiscard]] std::string option(const char* ending, const std::string& value = "") const {
    return problem_.context().option(side_ + ending, value);
  }

  [[nodiscard]] const Georeference& georeference(const char* ending) const {
    if (map_.file.georeference) return *map_.file.georeference;
    throw Failure(map_.name, "it is not georeferenced, so use " + option("", "ROW,COL") + ", not " +
                                 option(ending));
  }

  [[nodiscard]] Site site_at(Point given, Point point, Point swapped, const char* ending) const {
    const Georeference& place = georeference(ending);
    const FeatureFile file{
        "", {1, {{Figure::Kind::point, 0, 0, 1}}, {point}}, FeatureFile::Frame::map};
    Site site{.positions = located(file, map_, problem_.context()).points,
              .is_points = true,
              .is_on_map = true};
    if (const auto cell = place.cell_on_globe(point, view_)) site.cells = {*cell};
    if (!site.cells.empty() || problem_.snap) return site;
    const char* const hint = std::string_view(ending) == "-xy" ? "; x (east) comes first"
                                                               : "; the longitude comes first";
    throw Failure(map_.name, option(ending, to_text(given.x) + ',' + to_text(given.y)) +
                                 " is outside the raster, which has " + place.extent_of(view_) +
                                 (place.cell_at(swapped, view_) ? hint : ""));
  }

  const Map& map_;
  const GridView& view_;
  const Problem& problem_;
  std::string side_;
};

Places places_of(std::vector<End> ends, const std::vector<Cell>& marked, Cell corner,
                 const std::string& side, const Map& map, const Problem& problem,
                 const Rules& rules) {
  if (ends.empty()) ends.assign(marked.begin(), marked.end());
  if (ends.empty()) ends.emplace_back(corner);
  Places places;
  std::vector<std::size_t> typed;
  std::vector<Losses> losses;
  for (const End& end : ends) {
    if (const auto* const named = std::get_if<Dataset>(&end)) {
      SiteFile file =
          read_sites(*named, map, problem, side == "via" ? Repeats::apart : Repeats::joined);
      losses.push_back(put_on_open_ground(file, map, problem, rules));
      std::ranges::move(file.sites, std::back_inserter(places.sites));
      std::ranges::move(file.companions, std::back_inserter(places.companions));
      places.are_named = true;
    } else {
      // A list comes from a program, which has the library's terms.
      if (!std::holds_alternative<std::span<const Cell>>(end)) typed.push_back(places.sites.size());
      places.sites.push_back(std::visit(EndReader(map, problem, side), end));
      places.sites.back().id = std::to_string(places.sites.size());
    }
  }
  const bool is_goal = side == "to";
  const bool is_approached = is_goal && problem.closest;
  // A lone cell on a wall is left to the search, which says that there is no route.
  const bool may_change =
      places.sites.size() > 1 || problem.snap || (places.sites[0].is_on_map && !is_approached);
  if (!typed.empty() && may_change) {
    SiteFile given{.name = problem.context().option(side), .is_typed = true};
    for (const std::size_t at : typed) given.sites.push_back(std::move(places.sites[at]));
    if (const auto& place = map.file.georeference)
      given.why_apart = map.name + " has " + place->extent_of(map.costs.view);
    losses.push_back(put_on_open_ground(given, map, problem, rules));
    for (std::size_t at = 0; at < typed.size(); ++at)
      places.sites[typed[at]] = std::move(given.sites[at]);
  }
  const bool has_any = !std::ranges::all_of(places.sites, &Site::is_left_out);
  if (!has_any && !places.are_named && side != "via") return places;
  const bool may_lose = !has_any || problem.skips_unusable || is_approached ||
                        (!is_goal && problem.pairs == Pairs::nearest);
  for (const Losses& lost : losses) {
    if (side == "via" && !lost.outside.empty() && !problem.skips_unusable) {
      throw Failure(lost.file, "it has " + lost.outside + "; correct that, or " +
                                   problem.context().option("skip-unusable") +
                                   " leaves it out of the stops");
    }
    lost.tell(side == "via" ? problem.skips_unusable : may_lose, problem);
  }
  return places;
}

}  // namespace

std::vector<Cell> Places::cells() const {
  std::vector<Cell> all;
  for (const Site& site : sites) all.insert(all.end(), site.cells.begin(), site.cells.end());
  return all;
}

std::vector<Place> Places::each() const {
  std::vector<Place> all;
  all.reserve(sites.size());
  for (const Site& site : sites) all.push_back(site.is_left_out ? Place() : site.cells);
  return all;
}

std::optional<std::vector<std::int64_t>> Places::whole_ids() const {
  std::vector<std::int64_t> ids(sites.size());
  for (std::size_t at = 0; at < sites.size(); ++at) {
    if (!parse_all(sites[at].id, ids[at]) || ids[at] == std::numeric_limits<std::int64_t>::min())
      return std::nullopt;
  }
  std::vector<std::int64_t> sorted = ids;
  std::ranges::sort(sorted);
  return std::ranges::adjacent_find(sorted) == sorted.end() ? std::optional(ids) : std::nullopt;
}

Places starts_on(const Map& map, const Problem& problem, const Rules& rules) {
  const Cell corner = map.compass.corner_of(map.costs.view, Heading::nw);
  return places_of(problem.from, map.file.starts, corner, "from", map, problem, rules);
}

Places stops_on(const Map& map, const Problem& problem, const Rules& rules) {
  const Context& context = problem.context();
  if (problem.closest) {
    throw Failure(context.option("via") + " cannot be combined with " + context.option("closest") +
                  "; leave one out");
  }
  // Each option's values come together, so the order among them is lost.
  const auto option_of = [](const End& end) {
    return std::holds_alternative<Point>(end) ? 1 : std::holds_alternative<OnGlobe>(end) ? 2 : 0;
  };
  if (std::ranges::count(problem.via, option_of(problem.via[0]), option_of) !=
      std::ssize(problem.via)) {
    throw Failure("the order of the stops is unclear; give them all by one of " +
                  context.option("via") + ", " + context.option("via-xy") + " and " +
                  context.option("via-lonlat"));
  }
  return places_of(problem.via, {}, {}, "via", map, problem, rules);
}

Places goals_on(const Map& map, const Problem& problem, const Rules& rules) {
  const Cell corner = map.compass.corner_of(map.costs.view, Heading::se);
  return places_of(problem.to, map.file.goals, corner, "to", map, problem, rules);
}

}  // namespace lowroad::job

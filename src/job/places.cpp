#include "job/places.hpp"

#include <algorithm>
#include <cmath>

#include "base/failure.hpp"
#include "graph/walls.hpp"
#include "graph/words.hpp"
#include "io/geo/systems.hpp"
#include "io/grid/readers.hpp"

namespace lowroad::job {
namespace {

Cell cell_at(Point point, const Map& map, const std::string& side, const Caller& caller) {
  const auto& place = map.file.georeference;
  const GridView& view = map.costs.view;
  if (!place) {
    throw Failure(map.name, "it is not georeferenced, so use " + caller.option(side, "ROW,COL") +
                                ", not " + caller.option(side + "-xy"));
  }
  if (const auto cell = place->cell_on_globe(point, view)) return *cell;
  throw Failure(map.name,
                caller.option(side + "-xy", to_text(point.x) + ',' + to_text(point.y)) +
                    " is outside the raster, which has " + place->extent_of(view) +
                    (place->cell_at({point.y, point.x}, view) ? "; x (east) comes first" : ""));
}

std::vector<Cell> cells_of(const End& end, const Map& map, const std::string& side,
                           const Caller& caller) {
  const GridView& view = map.costs.view;
  if (const auto* const list = std::get_if<std::span<const Cell>>(&end))
    return {list->begin(), list->end()};
  if (const auto* const edge = std::get_if<Edge>(&end)) return edge_cells(view, *edge);
  if (const auto* const point = std::get_if<Point>(&end))
    return {cell_at(*point, map, side, caller)};
  const Cell cell = std::get<Cell>(end);
  if (view.contains(cell)) return {cell};
  throw Failure(
      map.name,
      caller.option(side, to_text(cell)) + " is off the grid, whose rows are 0 to " +
          std::to_string(view.rows() - 1) + " and columns 0 to " + std::to_string(view.cols() - 1) +
          (view.contains({cell.col, cell.row}) ? "; the row comes first"
           : map.file.georeference ? "; for map coordinates, use " + caller.option(side + "-xy")
                                   : ""));
}

Places numbered(std::vector<End> ends, const std::vector<Cell>& marked, Cell corner, const Map& map,
                const std::string& side, const Caller& caller) {
  if (ends.empty()) ends.assign(marked.begin(), marked.end());
  if (ends.empty()) ends.emplace_back(corner);
  Places places;
  std::int64_t id = 0;
  for (const End& end : ends) {
    const std::vector<Cell> cells = cells_of(end, map, side, caller);
    places.cells.insert(places.cells.end(), cells.begin(), cells.end());
    places.ids.resize(places.cells.size(), ++id);
  }
  return places;
}

void require_lined_up(const std::string& name, const GridFile& sources, const Map& grid) {
  const GridView& view = grid.costs.view;
  const auto fail = [&](const std::string& ours, const std::string& theirs) {
    throw Failure(name, "the sources must line up with " + grid.name + ", but they have " + ours +
                            " and it has " + theirs);
  };
  if (shape_of(sources.stored.view) != shape_of(view)) {
    fail(shape_of(sources.stored.view) + " cells", shape_of(view));
  }
  if (!sources.georeference || !grid.file.georeference) return;
  const Georeference& ours = *sources.georeference;
  const Georeference& theirs = *grid.file.georeference;
  if (!ours.lines_up_with(theirs, view)) fail(ours.extent_of(view), theirs.extent_of(view));
  if (!may_share_system(ours, theirs)) {
    fail("the coordinate system " + in_quotes(ours.system_name()), in_quotes(theirs.system_name()));
  }
}

Places read_sources(const std::string& path, const Map& map, const Caller& caller) {
  ReadOptions options{.caller = caller.beside_the_grid()};
  options.table.characters['.'] = 0;
  // The shape is known, so one digit a cell need not be guessed at.
  if (map.costs.view.cols() == 2 * std::int64_t{map.costs.view.rows()}) options.digits = 1;
  if (map.costs.view.cols() == 1) options.separator = ' ';
  Input input(path);
  const GridFile file = read_grid(input, options);
  tell_how_read(input.name(), file, caller);
  require_lined_up(input.name(), file, map);
  Places sources = sources_in(costs_of(file, input.name(), options), input.name());
  sources.companions = file.companions;
  return sources;
}

}  // namespace

Places starts_on(const Map& map, const Request& request) {
  if (!request.sources_path.empty())
    return read_sources(request.sources_path, map, request.caller());
  return numbered(request.from, map.file.starts, {0, 0}, map, "from", request.caller());
}

Places goals_on(const Map& map, const Request& request) {
  const Cell corner{map.costs.view.rows() - 1, map.costs.view.cols() - 1};
  return numbered(request.to, map.file.goals, corner, map, "to", request.caller());
}

Places sources_in(const Costs& ids, const std::string& name) {
  const Walls nodata(ids.view.type(), ids.walls);
  std::vector<std::pair<std::int64_t, Cell>> found;
  each_value(ids.view, [&]<typename T>(Cell cell, T stored) {
    const double id = stored == 0 ? infinity : nodata.cost_of(static_cast<double>(stored));
    if (std::isinf(id)) return;
    const bool is_exact = std::is_integral_v<T> || (id < 0x1p53 && std::floor(id) == id);
    if (id < 0 || !is_exact || static_cast<std::int64_t>(stored) < 0) {
      throw Failure(name, "the source id at " + to_text(cell) + " is " + to_text(id) +
                              ", but ids are whole numbers from 1 up, with 0 or nodata elsewhere");
    }
    found.emplace_back(static_cast<std::int64_t>(stored), cell);
  });
  if (found.empty()) throw Failure(name, "it has no sources: every cell is 0 or nodata");
  std::ranges::stable_sort(found, {}, [](const auto& source) { return source.first; });
  Places sources;
  for (const auto& [id, cell] : found) {
    sources.ids.push_back(id);
    sources.cells.push_back(cell);
  }
  return sources;
}

}  // namespace lowroad::job

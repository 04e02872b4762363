#include "job/heights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "graph/box.hpp"
#include "graph/words.hpp"
#include "io/gdal/resampling.hpp"
#include "io/geo/systems.hpp"
#include "platform/pages.hpp"

namespace lowroad::job {
namespace {

/// A grid of values and where it lies.
struct Placed {
  const std::string& name;
  const Costs& values;
  Georeference place;
};

Costs resampled(const Placed& heights, const Placed& grid) {
  const gdal::Api& api = gdal::require(heights.name, "resampling it to the cells of " + grid.name);
  const GridView& from = heights.values.view;
  const GridView& to = grid.values.view;
  require_pages(heights.name, "resampling it",
                (cell_count(from) + cell_count(to)) * sizeof(double));
  const Pages<double> given(cell_count(from));
  const Walls nodata(from.type(), heights.values.walls);
  each_value(from, [&](Cell cell, auto stored) {
    const double height = nodata.cost_of(static_cast<double>(stored));
    given[index_of(from, cell)] = std::isfinite(height) ? height : std::nan("");
  });
  const auto found = std::make_shared<Pages<double>>(cell_count(to));
  std::ranges::fill(found->span(), std::nan(""));
  const GridView cells(found->data(), to.rows(), to.cols());
  if (const auto cause = resample(api, {{given.data(), from.rows(), from.cols()}, heights.place},
                                  {cells, grid.place})) {
    throw Failure(heights.name,
                  "it cannot be resampled to the cells of " + grid.name + ": " + *cause);
  }
  return {cells, found, {}};
}

// An open cell may lack a height because that is nodata, but not because the heights end.
void require_cover(const Placed& heights, const Placed& grid, const GridView& found) {
  const GridView& given = heights.values.view;
  const Walls nodata(given.type(), heights.values.walls);
  // GDAL does not always look a turn of the globe away, so there only nodata is an excuse.
  const auto is_covered = [&](Point point) {
    const auto under = heights.place.cell_on_globe(point, given);
    return under && (heights.place.cell_at(point, given) ||
                     !std::isfinite(nodata.cost_of(given.at(*under))));
  };
  std::vector<Cell> bare;
  const auto check_bare = [&] {
    std::vector<Point> centres(bare.size());
    std::ranges::transform(bare, centres.begin(),
                           [&](Cell cell) { return grid.place.centre_of(cell); });
    centres = carried(std::move(centres), grid.place, heights.place, heights.name);
    for (std::size_t at = 0; at < bare.size(); ++at) {
      if (is_covered(centres[at])) continue;
      throw Failure(
          heights.name,
          "the heights do not cover " + grid.name + ", whose cell " + to_text(bare[at]) +
              " lies outside them: they have " + heights.place.extent_of(given) + ", and it has " +
              grid.place.extent_of(found) +
              "; use heights that reach further, or crop the grid (as with gdalwarp -te)");
    }
    bare.clear();
  };
  const Walls walls(grid.values.view.type(), grid.values.walls);
  box_of(found).for_each_cell([&](Cell cell) {
    if (!std::isnan(found.at(cell)) || walls.cost_of(grid.values.view.at(cell)) == infinity) return;
    bare.push_back(cell);
    if (bare.size() == 1U << 16U) check_bare();
  });
  if (!bare.empty()) check_bare();
}

// Each that has no system takes the other's.
void share_system(Georeference& grid, Georeference& heights) {
  for (auto [bare, other] : {std::pair(&grid, &heights), {&heights, &grid}}) {
    if (!bare->system.empty() || (bare->in_degrees && other->system.empty())) continue;
    const bool is_apart = bare->in_degrees && !other->in_degrees;
    bare->system = is_apart ? std::string(wgs84) : other->system;
    bare->in_degrees |= other->in_degrees;
  }
}

std::optional<double> metres_in(std::string_view unit) {
  if (is_one_of(unit, {"m", "metre", "metres", "meter", "meters"})) return 1;
  if (is_one_of(unit, {"ft", "foot", "feet"})) return 0.3048;
  if (is_one_of(unit, {"US survey foot", "US survey feet", "ftUS", "us-ft", "Foot_US"}))
    return 1200.0 / 3937;
  if (is_one_of(unit, {"km"})) return 1000;
  if (is_one_of(unit, {"cm"})) return 0.01;
  return std::nullopt;
}

}  // namespace

double z_factor_of(NamedGrid heights, const Request& request) {
  if (request.has_z_factor) return request.rules.z_factor;
  const Caller& caller = request.caller();
  if (const auto metres = metres_in(heights.file.unit)) {
    if (*metres != 1) {
      caller.note(heights.name + ": its heights are in " + heights.file.unit +
                  ", so they were turned into metres; see " + caller.option("z-factor"));
    }
    return *metres;
  }
  const auto& place = heights.file.georeference;
  const double unit = place && !place->in_degrees ? measures_of(*place, heights.name).unit : 1;
  if (unit != 1) {
    const std::string metres = fmt::format("{:.7g}", unit);
    caller.note(heights.name + ": its map unit is " + metres +
                " m, but its heights are taken to be metres; if they are in that unit too, give " +
                caller.option("z-factor", metres));
  }
  return 1;
}

Costs heights_for(const std::string& name, GridFile& grid, const Costs& costs, NamedGrid heights,
                  const Caller& caller) {
  Costs given = costs_of(heights.file, heights.name, {.caller = caller});
  const bool has_same_shape = shape_of(given.view) == shape_of(costs.view);
  if (!grid.georeference || !heights.file.georeference) {
    if (!has_same_shape) {
      throw Failure(
          heights.name,
          "the heights do not cover " + name + " cell for cell: they have " + shape_of(given.view) +
              " cells and it has " + shape_of(costs.view) +
              "; give both the same shape, or georeference both so that they can be resampled");
    }
    if (!heights.file.georeference) return given;
    grid.georeference = heights.file.georeference;
    caller.note(name + " is not georeferenced, so it takes its place from " + heights.name);
    return given;
  }
  Placed from{heights.name, given, *heights.file.georeference};
  const bool had_system = !grid.georeference->system.empty() || grid.georeference->in_degrees;
  share_system(*grid.georeference, from.place);
  if (!had_system && !grid.georeference->system.empty()) {
    caller.note(name + " has no coordinate system, so it takes that of " + heights.name);
  }
  const Placed to{name, costs, *grid.georeference};
  if (may_share_system(from.place, to.place)) {
    if (has_same_shape && from.place.lines_up_with(to.place, costs.view)) return given;
    from.place.system = to.place.system;
  }
  Costs found = resampled(from, to);
  require_cover(from, to, found.view);
  caller.note(heights.name +
              " lies on another grid, so it was resampled bilinearly to the cells of " + name);
  return found;
}

}  // namespace lowroad::job

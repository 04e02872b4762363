#include "sources.hpp"

#include <algorithm>
#include <cmath>

#include "core/walls.hpp"
#include "core/words.hpp"
#include "io/each_value.hpp"
#include "io/failure.hpp"
#include "io/gdal_loader.hpp"
#include "io/read_grid.hpp"

namespace lowroad::cli {
namespace {

std::string shape_of(const GridView& grid) {
  return std::to_string(grid.rows()) + " x " + std::to_string(grid.cols());
}

void require_lined_up(const std::string& name, const GridFile& sources, const LoadedGrid& grid) {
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
  if (ours.system.empty() || theirs.system.empty() || ours.system == theirs.system) return;
  const LowroadGdal* const gdal = find_gdal();
  if (gdal != nullptr && !gdal->same_system(ours.system.c_str(), theirs.system.c_str())) {
    fail("the coordinate system " + in_quotes(ours.system_name()), in_quotes(theirs.system_name()));
  }
}

}  // namespace

NamedSources numbered_sources(const std::vector<std::vector<Cell>>& groups) {
  NamedSources sources;
  std::int64_t id = 0;
  for (const std::vector<Cell>& group : groups) {
    sources.cells.insert(sources.cells.end(), group.begin(), group.end());
    sources.ids.resize(sources.cells.size(), ++id);
  }
  return sources;
}

NamedSources read_sources(const std::string& path, const LoadedGrid& grid, Outputs& outputs) {
  ReadOptions options;
  options.table.characters['.'] = 0;
  // The shape is known, so one digit a cell need not be guessed at.
  if (grid.costs.view.cols() == 2 * std::int64_t{grid.costs.view.rows()}) options.digits = 1;
  if (grid.costs.view.cols() == 1) options.separator = ' ';
  Input input(path);
  const GridFile file = read_grid(input, options);
  report_notes(input.name(), file);
  outputs.protect(file.companions);
  require_lined_up(input.name(), file, grid);

  const Costs values = costs_of(file, input.name(), options);
  const Walls nodata(values.view.type(), values.walls);
  std::vector<std::pair<std::int64_t, Cell>> found;
  each_value(values.view, [&](Cell cell, auto stored) {
    const double id = stored == 0 ? infinity : nodata.cost_of(static_cast<double>(stored));
    if (id == infinity) return;
    if (id < 0 || id >= 0x1p53 || std::floor(id) != id) {
      throw Failure(input.name(),
                    "the source id at " + to_text(cell) + " is " + to_text(id) +
                        ", but ids are whole numbers from 1 up, with 0 or nodata elsewhere");
    }
    found.emplace_back(static_cast<std::int64_t>(id), cell);
  });
  if (found.empty()) throw Failure(input.name(), "it has no sources: every cell is 0 or nodata");
  std::sort(found.begin(), found.end());
  NamedSources sources;
  for (const auto& [id, cell] : found) {
    sources.ids.push_back(id);
    sources.cells.push_back(cell);
  }
  return sources;
}

}  // namespace lowroad::cli

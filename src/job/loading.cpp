#include "job/loading.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/stopwatch.hpp"
#include "graph/walls.hpp"
#include "io/common/grid_builder.hpp"
#include "io/geo/systems.hpp"
#include "io/grid/readers.hpp"
#include "io/grid/voids.hpp"
#include "io/tables/readers.hpp"
#include "job/burning.hpp"
#include "job/classes.hpp"
#include "job/exits.hpp"
#include "job/feature_files.hpp"
#include "job/flow.hpp"
#include "job/height_units.hpp"
#include "job/heights.hpp"
#include "job/meanings.hpp"
#include "job/values.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {
namespace {

Map priced(const std::string& name, GridFile file, const ReadOptions& options) {
  Costs costs = costs_of(file, name, options);
  const CostType stored_type = file.stored.view.type();
  file.stored = {costs.view, costs.owner};
  file.voids.clear();
  return {name, std::move(file), stored_type, std::move(costs)};
}

void apply_crs(const std::string& name, GridFile& file, const Problem& problem) {
  if (auto& place = file.georeference; problem.crs.empty()) {
    if (place && place->in_degrees && place->system.empty()) place->system = wgs84;
    return;
  }
  const std::string flag = problem.context().option("crs");
  if (!file.georeference) {
    throw Failure(name, "nothing says where its cells lie, so " + flag +
                            " cannot place it; use a format that does, such as .asc or GeoTIFF");
  }
  const Georeference named = in_system(*file.georeference, problem.crs, name);
  if (file.georeference->system.empty()) {
    file.georeference = named;
  } else if (!may_share_system(named, *file.georeference)) {
    throw Failure(name, "it has its own coordinate system, " +
                            in_quotes(file.georeference->system_name()) + "; leave out " + flag +
                            ", or change the file's (as with gdalwarp or gdal_translate)");
  }
}

void warn_of_file_options(const std::string& name, const ReadOptions& options) {
  const std::pair<const char*, bool> given[]{{"band", options.band > 1},
                                             {"layer", !options.layer.empty()},
                                             {"shape", options.shape.has_value()},
                                             {"skip-rows", options.skip_rows > 0U},
                                             {"skip-cols", options.skip_cols > 0}};
  const Context& context = options.context;
  for (const auto& [option, is_given] : given) {
    if (is_given)
      context.warn(name, "it is not a file, so " + context.option(option) + " is not used");
  }
}

using FindVoids = std::vector<ValueRange>(const GridView&);

/// The file's name, and what it holds.
std::pair<std::string, GridFile> read_layer(const Dataset& data, const ReadOptions& options,
                                            FindVoids& find_voids) {
  auto [name, file] = [&]() -> std::pair<std::string, GridFile> {
    if (const auto* const grid = data.as<GridFile>()) {
      warn_of_file_options(data.name, options);
      return {data.name, *grid};
    }
    if (data.contents) throw Failure(data.name, "it is not a grid");
    Input input(data.name);
    GridFile read = read_grid(input, options);
    apply_shape(input.name(), read, options);
    return {input.name(), std::move(read)};
  }();
  std::ranges::copy(find_voids(file.stored.view), std::back_inserter(file.voids));
  return {std::move(name), std::move(file)};
}

/// With the motor cells, if the table has modes. A speed of 0 is a wall.
Map priced(const std::string& name, const GridFile& file, const Classes& classes) {
  Map map = priced(name, file, classes.options);
  if (classes.options.table.unit) map.costs.walls.push_back({0, 0});
  if (classes.modes.is_given) {
    ReadOptions options = classes.options;
    options.table = classes.modes;
    map.motor = costs_of(file, name, options);
  }
  return map;
}

Map read_costs(const Classes& classes, const Problem& problem, bool draws) {
  const ReadOptions& options = classes.options;
  const CostTable& modes = classes.modes;
  auto [name, file] = read_layer(problem.grid, options, voids_among_costs);
  std::string unclear = why_not_costs(name, file, options);
  apply_crs(name, file, problem);
  tell_how_read(name, file, options.context);
  if (modes.is_given && file.holds_costs) {
    throw Failure(name,
                  "it is a map of characters, and modes need classes that are numbers; number "
                  "them, or remove the mode column from " +
                      modes.name);
  }
  Stopwatch watch;
  Map map = priced(name, file, classes);
  map.why_not_costs = std::move(unclear);
  // What a robot's map leaves out is obstacles, not missing data.
  if (draws && (file.nodata || (file.georeference && !file.georeference->is_local)))
    map.given = costs_of({.stored = file.stored, .format = "", .voids = file.voids}, name, {});
  map.conversion_seconds = watch.lap() + map.file.conversion_seconds;
  return map;
}

std::optional<double> number_for(const Dataset& grid) {
  if (const auto* const given = grid.as<double>()) return *given;
  double number = 0;
  const bool is_one = parse_all(grid.path(), number) && std::isfinite(number);
  return is_one ? std::optional(number) : std::nullopt;
}

/// The options for reading the grid go to the heights, which are the only one.
Map number_on_heights(double number, const Problem& problem) {
  const std::string& text = problem.grid.name;
  const Context& context = problem.context();
  if (problem.costs || !problem.reading.walls.empty() || !problem.wall_characters.empty()) {
    throw Failure("the grid is the number " + text + ", so it has no classes or walls; leave out " +
                  context.option(problem.costs ? "costs" : "wall"));
  }
  if (problem.reading.unknown) {
    throw Failure("the grid is the number " + text + ", not a ROS map; leave out " +
                  context.option("unknown"));
  }
  if (number < 0) throw Failure("the grid is the negative number " + text + "; give 0 or more");
  if (!problem.grid.contents && is_there(text)) {
    throw Failure(text, "it could be a number or a file; write ./" + text + " for the file, or +" +
                            text + " for the number");
  }
  auto [name, file] = read_layer(problem.elevation, problem.reading, voids_among_heights);
  apply_crs(name, file, problem);
  tell_how_read(name, file, context);
  Costs heights = costs_of(file, name, problem.reading);
  const double z_factor = z_factor_of(name, file, file.georeference, problem);
  const auto value = std::make_shared<double>(number);
  const GridView view(value.get(), CostType::f64, heights.view.rows(), heights.view.cols(), 0, 0);
  file.stored = {view, value};
  file.voids.clear();
  file.scale = 1;
  file.offset = 0;
  Map map = priced(name, std::move(file), ReadOptions());
  map.heights = std::move(heights);
  map.z_factor = z_factor;
  map.is_one_number = true;
  return map;
}

void add_companions(Map& map, const GridFile& file) {
  std::ranges::copy(file.companions, std::back_inserter(map.file.companions));
}

Map read_ground(const Classes& classes, const Problem& problem, bool draws) {
  const Context& context = problem.context();
  const std::optional<double> number = number_for(problem.grid);
  if (number && problem.elevation) return number_on_heights(*number, problem);
  if (number && !is_there(problem.grid.path())) {
    throw Failure(problem.grid.name, "there is no such file, and a number is a grid only with " +
                                         context.option("elevation"));
  }
  Map map = read_costs(classes, problem, draws);
  if (!problem.elevation) return map;
  const auto [name, file] =
      read_layer(problem.elevation, {.context = context.beside_the_grid()}, voids_among_heights);
  tell_how_read(name, file, context);
  map.z_factor = z_factor_of(name, file, map.file.georeference, problem);
  map.heights = heights_for(map.name, map.file, map.costs, {name, file}, context);
  add_companions(map, file);
  return map;
}

void require_both_parts(const Problem& problem) {
  if (problem.flow.size() == 2) return;
  throw Failure(problem.context().option("flow") +
                " takes two grids: toward the east and the north");
}

void read_flow(Map& map, const Problem& problem) {
  require_both_parts(problem);
  const Context& context = problem.context();
  std::vector<Costs> parts;
  for (Dataset part : problem.flow) {
    const double* const everywhere = part.as<double>();
    if (double number = 0;
        everywhere != nullptr ||
        (!part.contents && parse_all(part.name, number) && !is_there(part.name))) {
      const auto value = std::make_shared<double>(everywhere != nullptr ? *everywhere : number);
      if (!std::isfinite(*value)) throw Failure(context.option("flow") + " must be finite");
      const GridView& grid = map.costs.view;
      parts.push_back({{value.get(), CostType::f64, grid.rows(), grid.cols(), 0, 0}, value, {}});
      continue;
    }
    ReadOptions options{.context = context.beside_the_grid(), .is_shape_checked = true};
    options.context.aside = " (which is for GRID only; for a variable, give FILE:VARIABLE)";
    if (!part.contents) std::tie(part.name, options.layer) = split_layer(part.name);
    auto [name, file] = read_layer(part, options, voids_among_heights);
    if (!options.layer.empty()) name += ':' + options.layer;
    tell_how_read(name, file, context);
    add_companions(map, file);
    if (!options.layer.empty()) map.file.companions.push_back(part.name);
    parts.push_back(velocities_for(map, {name, file, "velocities"}, context));
  }
  map.flow = flow_on(map, parts[0], parts[1], context);
}

ReadOptions options_beside(const Map& map, const Context& context) {
  ReadOptions options{.context = context.beside_the_grid(), .is_shape_checked = true};
  // The shape is known, so a line of digits is one number.
  if (map.costs.view.cols() == 1) options.separator = ' ';
  return options;
}

void read_exits(Map& map, const Problem& problem) {
  const Context& context = problem.context();
  const auto [name, file] =
      read_layer(problem.exits, options_beside(map, context), voids_among_costs);
  tell_how_read(name, file, context);
  add_companions(map, file);
  map.exits = exits_for(map, {name, file}, context);
}

void mark_bicycles(Map& map, const Problem& problem) {
  constexpr auto cycled = static_cast<double>(Mode::bicycle);
  const GridView& modes = map.motor.value().view;
  bool has_any = false;
  each_value(modes, [&](Cell, double mode) { has_any |= mode == cycled; });
  const auto is_cycled = [](const RoadCell& road) { return road.mode == Mode::bicycle; };
  if (!has_any && std::ranges::none_of(map.underpasses, is_cycled)) return;
  GridBuilder marks(map.name, problem.context());
  marks.expect(cell_count(modes));
  each_value(modes, [&](Cell, double mode) { marks.add(mode == cycled ? 1 : 0); });
  const StoredGrid stored = marks.finish(modes.rows(), modes.cols());
  map.bicycle = {stored.view, stored.owner, {}};
}

}  // namespace

Map load_map(const Problem& problem, bool draws) {
  require_one_standard_input(problem.paths());
  Stopwatch watch;
  SlopeTable factors;
  if (problem.slope_table) {
    Input table = problem.slope_table.open();
    factors = read_slope_table(table, problem.context());
  }
  const Classes classes = read_classes(problem);
  Map map = read_ground(classes, problem, draws);
  map.unit = classes.options.table.unit;
  if (!problem.flow.empty()) read_flow(map, problem);
  map.compass = Compass(map.file.georeference);
  if (problem.exits) read_exits(map, problem);
  burn_all(map, classes, problem);
  if (map.motor) mark_bicycles(map, problem);
  map.slope_table = std::move(factors);
  map.read_seconds = watch.lap() - map.conversion_seconds;
  return map;
}

std::pair<std::string, GridFile> read_counts(const Dataset& data, const Map& map,
                                             const Context& context) {
  auto [name, file] = read_layer(data, options_beside(map, context), voids_among_counts);
  // Only a 16-bit file that names no nodata can mean that by the top of its type.
  const bool may_mark_nodata = !file.nodata && (file.is_image || !file.stored.is_narrowed);
  if (const auto top = may_mark_nodata ? top_of_16_bits_in(file.stored.view) : std::nullopt) {
    file.voids.push_back({*top, *top});
    file.warnings.push_back(to_text(*top) +
                            " is the highest value of its type, so it is taken for nodata; if it "
                            "is a count, give the file another nodata value or a wider type");
  }
  tell_how_read(name, file, context);
  return {std::move(name), std::move(file)};
}

Map map_of(const GridView& values, const Problem& problem) {
  const StoredGrid stored{values, nullptr};
  GridFile file{stored, "an array"};
  file.georeference = problem.place;
  apply_crs("the grid", file, problem);
  Map map = priced("the grid", std::move(file), problem.reading);
  map.unit = problem.rules.unit;
  const auto bare = [](const Dataset& layer) -> std::optional<Costs> {
    const auto* const grid = layer.as<GridFile>();
    return grid != nullptr ? std::optional(Costs{grid->stored.view, nullptr, {}}) : std::nullopt;
  };
  map.motor = bare(problem.motor);
  map.bicycle = bare(problem.bicycle);
  map.exits = bare(problem.exits);
  const Compass compass(map.file.georeference);
  if (map.exits &&
      (compass.on_grid(Heading::n) != Heading::n || compass.on_grid(Heading::e) != Heading::e))
    throw Failure(
        "exits need north at the top and east on the right; flip the arrays and the transform");
  if (!problem.flow.empty()) {
    require_both_parts(problem);
    map.flow = FlowGrids{{bare(problem.flow[0]).value().view, bare(problem.flow[1]).value().view,
                          compass.on_grid(Heading::e), compass.on_grid(Heading::n)}};
  }
  if (const auto* const heights = problem.elevation.as<GridFile>()) {
    map.heights = {heights->stored.view, nullptr, voids_among_heights(heights->stored.view)};
    // An array names no unit of its own, so the grid's file speaks for it.
    map.z_factor = z_factor_of("the elevation", map.file, map.file.georeference, problem);
  }
  return map;
}

Map map_of_chunk(const std::string& name, GridFile chunk, const Classes& classes) {
  chunk.voids = voids_among_costs(chunk.stored.view);
  return priced(name, chunk, classes);
}

void require_one_standard_input(const std::vector<std::string>& paths) {
  if (std::count(paths.begin(), paths.end(), "-") > 1) {
    throw Failure("only one input can be standard input (-)");
  }
}

}  // namespace lowroad::job

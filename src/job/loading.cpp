#include "job/loading.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/stopwatch.hpp"
#include "graph/walls.hpp"
#include "io/geo/systems.hpp"
#include "io/grid/readers.hpp"
#include "io/grid/voids.hpp"
#include "io/tables/readers.hpp"
#include "job/burning.hpp"
#include "job/classes.hpp"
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

void apply_crs(const std::string& name, GridFile& file, const Request& request) {
  if (auto& place = file.georeference; request.crs.empty()) {
    if (place && place->in_degrees && place->system.empty()) place->system = wgs84;
    return;
  }
  const std::string flag = request.caller().option("crs");
  if (!file.georeference) {
    throw Failure(name, "nothing says where its cells lie, so " + flag +
                            " cannot place it; use a format that does, such as .asc or GeoTIFF");
  }
  const Georeference named = in_system(*file.georeference, request.crs, name);
  if (file.georeference->system.empty()) {
    file.georeference = named;
  } else if (!may_share_system(named, *file.georeference)) {
    throw Failure(name, "it has its own coordinate system, " +
                            in_quotes(file.georeference->system_name()) + "; leave out " + flag +
                            ", or change the file's (as with gdalwarp or gdal_translate)");
  }
}

using FindVoids = std::vector<ValueRange>(const GridView&);

/// The file's name, and what it holds.
std::pair<std::string, GridFile> read_layer(const std::string& path, const Request& request,
                                            const ReadOptions& options, FindVoids& find_voids) {
  auto [name, file] = [&]() -> std::pair<std::string, GridFile> {
    if (const auto* const held = request.held_as<GridFile>(path)) return {path, *held};
    Input input(path);
    GridFile read = read_grid(input, options);
    apply_shape(input.name(), read, options);
    return {input.name(), std::move(read)};
  }();
  std::ranges::copy(find_voids(file.stored.view), std::back_inserter(file.voids));
  return {std::move(name), std::move(file)};
}

Map read_costs(const std::string& path, const Classes& classes, const Request& request) {
  ReadOptions options = classes.options;
  const CostTable& modes = classes.modes;
  auto [name, file] = read_layer(path, request, options, voids_among_costs);
  std::string unclear = why_not_costs(name, file, options);
  apply_crs(name, file, request);
  tell_how_read(name, file, options.caller);
  if (modes.is_given && file.holds_costs) {
    throw Failure(name,
                  "it is a map of characters, and modes need classes that are numbers; number "
                  "them, or remove the mode column from " +
                      modes.name);
  }
  Stopwatch watch;
  Map map = priced(name, file, options);
  map.why_not_costs = std::move(unclear);
  if (request.draws && (file.nodata || file.georeference))
    map.given = costs_of({.stored = file.stored, .format = "", .voids = file.voids}, name, {});
  if (modes.is_given) {
    options.table = modes;
    map.motor = costs_of(file, name, options);
  }
  map.conversion_seconds = watch.lap() + map.file.conversion_seconds;
  return map;
}

std::optional<double> number_named(const std::string& path) {
  double number = 0;
  return parse_all(path, number) && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// The options for reading the grid go to the heights, which are the only one.
Map number_on_heights(const std::string& text, double number, const Request& request) {
  const Caller& caller = request.caller();
  if (!request.table_path.empty() || !request.reading.walls.empty() ||
      !request.wall_characters.empty()) {
    throw Failure("the grid is the number " + text + ", so it has no classes or walls; leave out " +
                  caller.option(request.table_path.empty() ? "wall" : "costs"));
  }
  if (request.reading.unknown) {
    throw Failure("the grid is the number " + text + ", not a ROS map; leave out " +
                  caller.option("unknown"));
  }
  if (number < 0) throw Failure("the grid is the negative number " + text + "; give 0 or more");
  if (is_there(text)) {
    throw Failure(text, "it could be a number or a file; write ./" + text + " for the file, or +" +
                            text + " for the number");
  }
  auto [name, file] =
      read_layer(request.elevation_path, request, request.reading, voids_among_heights);
  apply_crs(name, file, request);
  tell_how_read(name, file, caller);
  Costs heights = costs_of(file, name, request.reading);
  const double z_factor = z_factor_of(name, file, file.georeference, request);
  const auto value = std::make_shared<double>(number);
  const GridView view(value.get(), CostType::f64, heights.view.rows(), heights.view.cols(), 0, 0);
  file.stored = {view, value};
  file.voids.clear();
  file.scale = 1;
  file.offset = 0;
  Map map = priced(name, std::move(file), {});
  map.heights = std::move(heights);
  map.z_factor = z_factor;
  map.is_one_number = true;
  return map;
}

Map read_ground(const std::string& path, const Classes& classes, const Request& request) {
  const Caller& caller = request.caller();
  const std::optional<double> number = number_named(path);
  if (number && request.has_elevation()) return number_on_heights(path, *number, request);
  if (number && !is_there(path)) {
    throw Failure(path, "there is no such file, and a number is a grid only with " +
                            caller.option("elevation"));
  }
  Map map = read_costs(path, classes, request);
  if (classes.options.table.unit) map.costs.walls.push_back({0, 0});
  if (!request.has_elevation()) return map;
  const auto [name, file] = read_layer(request.elevation_path, request,
                                       {.caller = caller.beside_the_grid()}, voids_among_heights);
  tell_how_read(name, file, caller);
  map.z_factor = z_factor_of(name, file, map.file.georeference, request);
  map.heights = heights_for(map.name, map.file, map.costs, {name, file}, caller);
  map.file.companions.insert(map.file.companions.end(), file.companions.begin(),
                             file.companions.end());
  return map;
}

}  // namespace

Map load_map(const std::string& path, const Request& request) {
  std::vector<std::string> inputs = request.inputs();
  inputs.push_back(path);
  require_one_standard_input(inputs);
  Stopwatch watch;
  SlopeTable factors;
  if (!request.slope_path.empty()) {
    Input table = request.open(request.slope_path);
    factors = read_slope_table(table, request.caller());
  }
  Classes classes;
  classes.options = with_table(request, classes.modes);
  Map map = read_ground(path, classes, request);
  map.unit = classes.options.table.unit;
  map.compass = Compass(map.file.georeference);
  burn_all(map, classes, request);
  map.slope_table = std::move(factors);
  map.read_seconds = watch.lap() - map.conversion_seconds;
  return map;
}

Map map_of(const GridView& values, const Request& request) {
  const StoredGrid stored{values, nullptr};
  GridFile file{stored, "an array"};
  file.georeference = request.place;
  apply_crs("the grid", file, request);
  Map map = priced("the grid", std::move(file), request.reading);
  map.unit = request.rules.unit;
  if (const auto& heights = request.rules.elevation) {
    map.heights = {*heights, nullptr, voids_among_heights(*heights)};
    // An array names no unit of its own, so the grid's file speaks for it.
    map.z_factor = z_factor_of("the elevation", map.file, map.file.georeference, request);
  }
  return map;
}

void require_one_standard_input(const std::vector<std::string>& paths) {
  if (std::count(paths.begin(), paths.end(), "-") > 1) {
    throw Failure("only one input can be standard input (-)");
  }
}

}  // namespace lowroad::job

#include "job/map.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/stopwatch.hpp"
#include "graph/walls.hpp"
#include "io/grid/readers.hpp"
#include "io/tables/readers.hpp"

namespace lowroad::job {
namespace {

Map priced(const std::string& name, GridFile file, const ReadOptions& options) {
  Costs costs = costs_of(file, name, options);
  const CostType stored_type = file.stored.view.type();
  file.stored = {costs.view, costs.owner};
  return {name, std::move(file), stored_type, std::move(costs)};
}

}  // namespace

Map load_map(const std::string& path, const Request& request) {
  require_one_standard_input({path, request.table_path});
  Stopwatch watch;
  ReadOptions options = request.reading;
  if (!request.table_path.empty()) {
    Input table(request.table_path);
    options.table = read_cost_table(table, options.caller);
  }
  for (const char32_t wall : request.wall_characters) options.table.characters[wall] = infinity;
  Input input(path);
  GridFile file = read_grid(input, options);
  apply_shape(input.name(), file, options);
  if (file.is_image && options.walls.empty() && !options.table.is_given &&
      census_of(costs_of(file, input.name(), options)).lowest == 0) {
    file.notes.push_back("black costs 0, so it is free to cross; to make it a wall, give " +
                         options.caller.option("wall", "0"));
  }
  tell_how_read(input.name(), file, options.caller);
  const double read_seconds = watch.lap() - file.conversion_seconds;
  Map map = priced(input.name(), std::move(file), options);
  map.read_seconds = read_seconds;
  map.conversion_seconds = watch.lap() + map.file.conversion_seconds;
  return map;
}

void tell_how_read(const std::string& name, const GridFile& file, const Caller& caller) {
  for (const std::string& doubt : file.doubts) caller.doubt(name, doubt);
  for (const std::string& note : file.notes)
    caller.note(std::string(name).append(": ").append(note));
}

Map map_of(const GridView& values, const Request& request) {
  return priced("the grid", {{values, nullptr}, "an array"}, request.reading);
}

void require_one_standard_input(const std::vector<std::string>& paths) {
  if (std::count(paths.begin(), paths.end(), "-") > 1) {
    throw Failure("only one input can be standard input (-)");
  }
}

}  // namespace lowroad::job

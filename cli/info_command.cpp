#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common_flags.hpp"
#include "graph/grid.hpp"
#include "graph/words.hpp"
#include "job/loading.hpp"
#include "platform/files/output.hpp"

namespace lowroad::cli {
namespace {

std::string as_text(const job::Map& grid, const Census& census) {
  const GridFile& file = grid.file;
  const GridView& view = grid.costs.view;
  std::string text;
  const auto line = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{:<11}{}\n", std::string(label) + ':', escaped(value));
  };
  line("format", file.format);
  line("size", counted(view.rows(), "row") + " x " + counted(view.cols(), "column"));
  line("type", std::string(name_of(grid.stored_type)));
  line("range", census.lowest < infinity ? to_text(census.lowest) + " to " + to_text(census.highest)
                                         : "none");
  line("walls", fmt::format("{} of {}", census.walls, counted(cell_count(view), "cell")));
  if (file.nodata) line("nodata", fmt::format("{}", *file.nodata));
  if (file.scale != 1) line("scale", to_text(file.scale));
  if (file.offset != 0) line("offset", to_text(file.offset));
  for (const auto& [label, cells] : {std::pair{"start", &file.starts}, {"goal", &file.goals}}) {
    if (cells->empty()) continue;
    line(label, to_text(cells->front()) +
                    (cells->size() > 1 ? fmt::format(" and {} more", cells->size() - 1) : ""));
  }
  if (const auto& place = file.georeference) {
    line("cell size", fmt::format("{} high, {} wide, in {}", to_text(place->cell_size().height),
                                  to_text(place->cell_size().width),
                                  place->in_degrees ? "degrees"
                                  : place->is_local ? "metres"
                                                    : "map units"));
    line("extent", place->extent_of(view));
  }
  line("system", file.georeference ? file.georeference->system_name() : "not georeferenced");
  return text;
}

std::string as_json(const job::Map& grid, const Census& census) {
  using Json = nlohmann::ordered_json;
  const GridFile& file = grid.file;
  Json json{{"version", 1},
            {"format", file.format},
            {"rows", grid.costs.view.rows()},
            {"cols", grid.costs.view.cols()},
            {"type", name_of(grid.stored_type)},
            {"min", census.lowest},
            {"max", census.highest},
            {"walls", census.walls},
            {"nodata", file.nodata ? Json(*file.nodata) : Json()},
            {"scale", file.scale},
            {"offset", file.offset},
            {"georeference", nullptr}};
  if (const auto& place = file.georeference) {
    json["georeference"] = {{"transform", place->transform},
                            {"cell_size", {place->cell_size().height, place->cell_size().width}},
                            {"degrees", place->in_degrees},
                            {"system", place->system.empty() ? Json() : Json(place->system)}};
  }
  return json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace

Exit info_command(Flags& flags) {
  OutputFlags destination;
  std::string path;
  job::Request request{program};
  flags.argument("GRID", grid_help, path);
  destination.declare(flags, {"text", "json"});
  flags.options("Reading the grid", job::reading_options(), request);
  flags.options("Reading the grid", {&job::option_named("unit"), 1}, request);
  flags.parse(
      "  lowroad info export.csv\n"
      "  lowroad info cover.tif --costs classes.csv --format json");

  Outputs outputs({path, request.table_path});
  Output& output = outputs.open(destination.path());
  const job::Map map = job::load_map(path, request);
  outputs.protect(map.file.companions);
  outputs.protect(map.paint_files);
  const Census census = census_of(map.costs);
  if (!map.why_not_costs.empty()) program.note(map.name + ": " + map.why_not_costs);
  if (census.lowest < 0)
    program.note(map.name + " has negative costs, which a search refuses; see --wall");
  output.write(destination.format() == "json" ? as_json(map, census) : as_text(map, census));
  outputs.commit();
  return Exit::done;
}

}  // namespace lowroad::cli

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "command.hpp"
#include "common_flags.hpp"
#include "core/grid.hpp"
#include "core/walls.hpp"
#include "core/words.hpp"
#include "grid_flags.hpp"
#include "io/each_value.hpp"
#include "io/failure.hpp"
#include "io/output.hpp"

namespace lowroad::cli {
namespace {

struct Census {
  double lowest = infinity;
  double highest = -infinity;
  std::size_t walls = 0;
};

Census census_of(const Costs& costs) {
  const Walls walls(costs.view.type(), costs.walls);
  Census census;
  each_value(costs.view, [&](Cell, auto value) {
    const double cost = walls.cost_of(static_cast<double>(value));
    census.lowest = std::min(census.lowest, cost);
    if (cost < infinity) census.highest = std::max(census.highest, cost);
    census.walls += cost < infinity ? 0 : 1;
  });
  return census;
}

std::string as_text(const LoadedGrid& grid, const Census& census) {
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
                                  place->in_degrees ? "degrees" : "map units"));
    line("extent", place->extent_of(view));
  }
  line("system", file.georeference ? file.georeference->system_name() : "not georeferenced");
  return text;
}

std::string as_json(const LoadedGrid& grid, const Census& census) {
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

class InfoCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.argument("GRID", grid_help, path_);
    output_.declare(flags, {"text", "json"});
    grid_.declare(flags);
    flags.examples(
        "  lowroad info export.csv\n"
        "  lowroad info cover.tif --costs classes.csv --format json");
  }

  Exit run() override {
    Outputs outputs(grid_.inputs(path_));
    Output& output = outputs.open(output_.path());
    const LoadedGrid grid = grid_.load(path_);
    outputs.protect(grid.file.companions);
    const Census census = census_of(grid.costs);
    if (census.lowest < 0) {
      report("note: " + grid.name + " has negative costs, which a search refuses; see --wall");
    }
    output.write(output_.format() == "json" ? as_json(grid, census) : as_text(grid, census));
    outputs.commit();
    return Exit::done;
  }

 private:
  std::string path_;
  OutputFlags output_;
  GridFlags grid_;
};

}  // namespace

std::unique_ptr<Command> make_info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace lowroad::cli

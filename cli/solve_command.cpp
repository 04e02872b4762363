#include <unistd.h>

#include <cstdio>

#include "command.hpp"
#include "end_flags.hpp"
#include "io/failure.hpp"
#include "io/gdal_loader.hpp"
#include "io/png_writer.hpp"
#include "io/route_writers.hpp"
#include "render/picture.hpp"
#include "render/route_text.hpp"
#include "search_job.hpp"

namespace lowroad::cli {
namespace {

class SolveCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.argument("GRID", grid_help, search_.path);
    output_.declare(flags, {"text", "json", "csv", "geojson"});
    flags.toggle("--show", "Draw the route in the terminal", show_);
    flags.path("--image", "FILE.png", "Draw the route as a picture", image_path_);
    from_.declare(flags);
    to_.declare(flags);
    search_.declare(flags);
    flags.examples(
        "  lowroad solve dungeon.txt -o route.txt\n"
        "  lowroad solve maze.png --wall 0 --from top --to bottom --image route.png\n"
        "  lowroad solve cover.tif --costs classes.csv --moves 8 -o route.geojson");
  }

  Exit run() override {
    SearchJob job(search_, {});
    Output& output = job.outputs().open(output_.path());
    Output* const image = image_path_.empty() ? nullptr : &job.outputs().open(image_path_);
    if (image == &output) throw Failure("--image - needs -o, since both cannot be standard output");
    const LoadedGrid& grid = job.load();
    const Rules rules = search_.rules.rules_for(grid);
    const std::vector<Cell> starts = from_.cells_on(grid);
    const std::vector<Cell> goals = to_.cells_on(grid);
    weigh_format(grid);

    Route route;
    job.search([&](const Options& options) {
      route = solve(grid.costs.view, as_sources(starts), goals, rules, options);
    });
    if (route) {
      const Ground ground{grid.costs.view, rules.walls};
      if (show_) show(ground, route, job.outputs());
      write(output, {route, grid.costs.view, rules, grid.file.georeference});
      if (image != nullptr) write_png(*image, route_picture(ground, route.cells));
      job.outputs().commit();
    } else {
      report(why_no_route(route.outcome, starts, goals, rules));
    }
    job.print_stats();
    return route ? Exit::done : Exit::no;
  }

 private:
  void weigh_format(const LoadedGrid& grid) const {
    const auto& place = grid.file.georeference;
    if (output_.format() != "geojson") return;
    if (place && !place->system.empty()) {
      require_gdal(grid.name, "finding longitudes and latitudes for GeoJSON");
    } else {
      report("note: " + grid.name + " has no known coordinate system, so the GeoJSON is in " +
             (place ? "its own coordinates" : "columns and rows") + ", not longitude and latitude");
    }
  }

  /// The drawing goes to standard output, unless it would spoil data that is going there.
  void show(const Ground& ground, const Route& route, Outputs& outputs) const {
    const bool taken = (output_.path() == "-" && output_.format() != "text") || image_path_ == "-";
    const std::string drawing =
        route_drawing(ground, route.cells, terminal_at(taken ? STDERR_FILENO : STDOUT_FILENO));
    if (taken) {
      std::fputs(drawing.c_str(), stderr);
    } else {
      outputs.open("-").write(drawing);
    }
  }

  void write(Output& output, const SolvedRoute& solved) const {
    const std::string format = output_.format();
    if (format == "json") return write_route_json(output, solved);
    if (format == "csv") return write_route_csv(output, solved);
    if (format == "geojson") return write_route_geojson(output, solved);
    write_route_text(output, solved.route);
  }

  SearchFlags search_;
  OutputFlags output_;
  EndFlags from_{EndFlags::Side::start};
  EndFlags to_{EndFlags::Side::goal};
  std::string image_path_;
  bool show_ = false;
};

}  // namespace

std::unique_ptr<Command> make_solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace lowroad::cli

#include "io/write/grid_writers.hpp"
#include "render/picture.hpp"
#include "search_steps.hpp"

namespace lowroad::cli {

Exit solve_command(Flags& flags) {
  SearchSteps steps(flags);
  OutputFlags destination;
  std::string image_path;
  bool draws = false;
  destination.declare(flags, job::route_formats());
  flags.toggle("--show", "Draw the route in the terminal", draws);
  flags.path("--image", "FILE.png", "Draw the route as a picture", image_path);
  steps.declare_ends(flags);
  steps.declare(flags);
  flags.parse(
      "  lowroad solve dungeon.txt -o route.txt\n"
      "  lowroad solve maze.png --wall 0 --from top --to bottom --image route.png\n"
      "  lowroad solve cover.tif --costs classes.csv --moves 8 -o route.geojson\n"
      "  lowroad solve 5 --unit km/h --elevation dem.tif --slope tobler --moves 16");

  Outputs& outputs = steps.begin();
  Output& output = outputs.open(destination.path());
  Output* const image = image_path.empty() ? nullptr : &outputs.open(image_path);
  if (image == &output) throw Failure("--image - needs -o, since both cannot be standard output");
  const job::Question question = steps.ask(steps.load());
  job::weigh_route_format(destination.format(), question);
  const Route route = steps.search([&](const Options& options) { return question.solve(options); });
  if (!route) return steps.finish_without_route(question, route.outcome);
  if (draws) {
    const bool taken =
        (destination.path() == "-" && destination.format() != "text") || image_path == "-";
    show(taken ? nullptr : &outputs.open("-"), [&](const Terminal& terminal) {
      return route_drawing(job::ground_of(question), route.cells, terminal);
    });
  }
  job::write_route(output, destination.format(), question, route);
  if (image != nullptr) write_png(*image, route_picture(job::ground_of(question), route.cells));
  return steps.finish();
}

}  // namespace lowroad::cli

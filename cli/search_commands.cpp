// The commands that come from the job layer's schema. All that they need here is their examples.

#include "common_flags.hpp"
#include "graph/any_angle/lines.hpp"
#include "job/results/scenes.hpp"
#include "progress.hpp"
#include "render/picture.hpp"

namespace lowroad::cli {
namespace {

void show_route(const job::Destinations& destinations, Outputs& outputs,
                const job::Instance& instance, const Route& route) {
  const bool is_text = destinations.format.empty() || destinations.format == "text";
  const bool is_taken = (destinations.main.path == "-" && !is_text) || destinations.image == "-";
  show(is_taken ? nullptr : &outputs.open("-"), [&](const Terminal& terminal) {
    const std::int32_t girth = girth_of(instance.map.costs.view, instance.rules);
    return route_drawing(
        job::ground_of(instance),
        instance.rules.moves == Moves::any() ? cells_along(route.cells, girth) : route.cells,
        terminal);
  });
}

Exit run_search(Flags& flags, const job::Command& command, const char* examples,
                bool can_show = false) {
  ProgressBars bars;
  job::Job job = new_job();
  ProgressLines lines;
  bool shows = false;
  bool reports = false;
  StatsFlag stats;
  for (const job::Option& argument : command.arguments) flags.argument(argument, job);
  for (const job::OptionGroup& group : command.groups) {
    flags.options(group, job);
    if (std::exchange(can_show, false))
      flags.toggle("--show", "Draw the route in the terminal", shows);
  }
  flags.toggle("--progress", "Report progress as lines on standard error", reports);
  stats.declare(flags);
  flags.parse(examples);
  auto& progress = job.problem.reading.context.progress;
  progress = std::ref(bars);
  if (reports) progress = std::ref(lines);
  if (shows) job.destinations.preview = std::bind_front(show_route, job.destinations);

  const job::Result result = command.run(std::move(job));
  if (result.reason != Reason::none) report(result.why_no_route);
  if (result.workspace) result.workspace->note_if_passed();
  stats.print(result);
  return result.reason == Reason::none ? Exit::done : Exit::no;
}

}  // namespace

Exit solve_command(Flags& flags) {
  return run_search(flags, job::solve_command(),
                    "  lowroad solve dungeon.txt -o route.txt\n"
                    "  lowroad solve maze.png --wall 0 --from top --to bottom --image route.png\n"
                    "  lowroad solve cover.tif --costs classes.csv --moves 8 -o route.geojson\n"
                    "  lowroad solve 5 --unit km/h --elevation dem.tif --slope tobler --moves 16",
                    true);
}

Exit field_command(Flags& flags) {
  return run_search(
      flags, job::field_command(),
      "  lowroad field dungeon.txt --from 0,0\n"
      "  lowroad field cost.tif --sources towns.shp --moves 8 -o travel.tif --nearest towns.tif\n"
      "  lowroad field cover.tif --costs speeds.csv --unit km/h --burn roads.gpkg=60 --moves 8 \\\n"
      "    --sources clinics.csv --snap 300 --toward --zones 30,60,120 -o zones.gpkg");
}

Exit corridor_command(Flags& flags) {
  return run_search(
      flags, job::corridor_command(),
      "  lowroad corridor dungeon.txt --within 0\n"
      "  lowroad corridor cost.tif --from left --to right --moves 8 --within 500 -o corridor.png");
}

Exit links_command(Flags& flags) {
  return run_search(
      flags, job::links_command(),
      "  lowroad links cover.tif villages.csv clinics.csv --pairs nearest --moves 8\n"
      "  lowroad links resistance.tif cores.shp --id core_id --pairs neighbours --moves 8 \\\n"
      "    -o links.gpkg --mosaic corridors.tif --image map.png\n"
      "  lowroad links cover.tif towns.csv --pairs journeys.csv --density use.tif --image use.png");
}

Exit coverage_command(Flags& flags) {
  return run_search(
      flags, job::coverage_command(),
      "  lowroad coverage cover.tif clinics.csv --costs speeds.csv --unit km/h \\\n"
      "    --population people.tif --zones 30,60,120 --by districts.gpkg=name -o coverage.csv\n"
      "  lowroad coverage friction.tif clinics.gpkg --population people.tif --zones 120 \\\n"
      "    --capacity patients --unserved left.tif --image served.png");
}

Exit batch_command(Flags& flags) {
  return run_search(flags, job::batch_command(),
                    "  lowroad batch cost.npy queries.csv --moves 8 -o totals.txt\n"
                    "  lowroad batch arena.map arena.map.scen");
}

}  // namespace lowroad::cli

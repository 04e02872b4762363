#include "search_steps.hpp"

namespace lowroad::cli {

Exit field_command(Flags& flags) {
  SearchSteps steps(flags);
  OutputFlags destination;
  std::string nearest_path;
  bool toward = false;
  destination.declare(flags, job::grid_formats());
  flags.path("--nearest", "FILE",
             "Also write each cell's nearest source, in the format of FILE's ending", nearest_path);
  flags.toggle("--toward", "Give each cell's total to its nearest source, not from it", toward);
  steps.declare_ends(flags, false);
  flags.path("--sources", "FILE", "A grid whose non-zero cells are the ids of sources",
             steps.request.sources_path);
  steps.declare(flags);
  flags.parse(
      "  lowroad field dungeon.txt --from 0,0\n"
      "  lowroad field cost.tif --sources towns.tif --moves 8 -o travel.tif --nearest zones.tif\n"
      "  lowroad field cover.tif --costs speeds.csv --unit km/h --elevation dem.tif \\\n"
      "    --slope tobler --moves 8 --sources clinics.tif --toward -o minutes.tif");

  if (!steps.request.sources_path.empty() && !steps.request.from.empty())
    throw Failure("give --from or --sources, not both");
  if (nearest_path == "-" && destination.path() == "-") {
    throw Failure("--nearest - needs -o, since both cannot be standard output");
  }
  Outputs& outputs = steps.begin(steps.request.sources_path);
  job::GridOutput output(outputs, destination.path(), destination.format(), program);
  std::optional<job::GridOutput> nearest;
  if (!nearest_path.empty()) {
    nearest.emplace(outputs, nearest_path,
                    job::format_by_ending(nearest_path, job::grid_formats(), program), program);
  }
  const job::Question question = steps.ask(steps.load());
  outputs.protect(question.starts.companions);
  output.place_like(question.map.file);
  if (nearest) nearest->place_like(question.map.file);
  const Field totals = steps.search([&](const Options& options) {
    return question.field(options, {.nearest = nearest.has_value(), .toward = toward});
  });
  if (!question.has_open_start())
    return steps.finish_without_route(question, Outcome::start_on_wall);
  job::write_totals(output, question, totals);
  if (nearest) job::write_nearest(*nearest, question, totals);
  return steps.finish();
}

}  // namespace lowroad::cli

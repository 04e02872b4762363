#include "job/commands/pipeline.hpp"
#include "job/options/output_options.hpp"
#include "job/results/regions.hpp"
#include "job/results/scenes.hpp"

namespace lowroad::job {
namespace {

Result run_corridor(Job job) {
  Pipeline pipeline(job);
  AreaOutput* const output =
      pipeline.open_area(job.destinations.main, grid_formats, AreaOutput::Of::totals);
  pipeline.load(MemoryEstimate{.fields = 2, .converts = job.style.is_float32});
  const Instance& instance = pipeline.resolve();
  const Corridor found = pipeline.search([&](const Options& options) {
    return instance.corridor(options, job.problem.within.value_or(infinity));
  });
  if (!found) return pipeline.finish_without_route(found.outcome);

  const auto scene = [&] { return corridor_scene(instance, found.excess); };
  pipeline.result.numbers = {found.best};
  if (output != nullptr)
    output->write_totals(instance, found.excess, scene);
  else
    pipeline.result.totals = total_grid(found.excess);
  return pipeline.finish(scene);
}

}  // namespace

Command corridor_command() {
  // clang-format off
  static constexpr Option own[]{
      output_option("Write each cell's extra cost here", file_of(Content::amounts)),
      format_option(grid_formats),
      within_option("Blank the cells whose best route costs over this much extra"),
      image_option("Also draw the corridor as a picture"),
      no_legend_option,
      compress_option,
      type_option};
  return {"corridor", "Find how much more the best route through each cell costs",
          {&grid_argument, 1},
          {{"Options", own}, start_options(), goal_options(), place_options(), rule_options(),
           terrain_options(), reading_options(), running_options},
          run_corridor, "Least-cost corridor",
          "from from-xy to to-xy within costs unit elevation slope moves snap"};
  // clang-format on
}

}  // namespace lowroad::job

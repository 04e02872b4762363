#include "graph/words.hpp"
#include "job/commands/pipeline.hpp"
#include "job/options/output_options.hpp"
#include "job/results/layers.hpp"
#include "job/results/scenes.hpp"

namespace lowroad::job {
namespace {

Result run_solve(Job job) {
  Pipeline pipeline(job);
  LineOutput* const output = pipeline.open_lines(route_formats, LineOutput::Of::route);
  pipeline.load(MemoryEstimate());
  const Instance& instance = pipeline.resolve();
  const bool closest = job.problem.closest;
  const Approach found =
      pipeline.search([&](const Options& options) { return instance.solve(options, closest); });
  const Route& route = found.route;
  if (!route) return pipeline.finish_without_route(route.outcome);

  const RouteStyle style{job.style.waypoints_only,
                         closest ? std::optional(found.reached) : std::nullopt};
  if (job.destinations.preview) job.destinations.preview(pipeline.outputs(), instance, route);
  if (output == nullptr) {
    pipeline.result.routes = route_layer(instance, route, style);
    pipeline.result.cells = {style.waypoints_only ? waypoints_of(route.cells) : route.cells};
  } else {
    // Not every format has a place to say so.
    if (!found.reached) {
      job.problem.context().note("no goal can be reached, so the route ends on the closest cell, " +
                                 to_text(route.cells.back()));
    }
    output->write(instance, route, style);
  }
  return pipeline.finish([&] { return route_scene(instance, route); });
}

}  // namespace

Command solve_command() {
  // clang-format off
  static constexpr Option own[]{
      output_option("Write the route here", file_of(Content::lines, "route")),
      format_option(route_formats),
      {"waypoints", no_value, "List only the ends and the bends", "",
       [](Job& job, const Value& value) { job.style.waypoints_only = value.truth(); }},
      {"closest", no_value, "If no goal can be reached, go as near to one as possible", "",
       [](Job& job, const Value& value) { job.problem.closest = value.truth(); }},
      image_option("Draw the route as a picture"),
      no_legend_option};
  return {"solve", "Find the cheapest route across a grid", {&grid_argument, 1},
          {{"Options", own}, start_options(), goal_options(), stop_options(), place_options(),
           rule_options(), terrain_options(), reading_options(), running_options},
          run_solve, "Least-cost path",
          "from from-xy to to-xy costs unit elevation slope moves snap"};
  // clang-format on
}

}  // namespace lowroad::job

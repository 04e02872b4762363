#include "job/commands/pipeline.hpp"
#include "job/options/output_options.hpp"
#include "job/results/ids.hpp"
#include "job/results/layers.hpp"
#include "job/results/regions.hpp"
#include "job/results/scenes.hpp"
#include "platform/limits.hpp"

namespace lowroad::job {
namespace {

void check_links(const Job& job) {
  const Problem& problem = job.problem;
  const Diagnostics& diagnostics = problem.context();
  if (problem.within && !job.destinations.mosaic && job.destinations.image.empty()) {
    throw Failure(diagnostics.option("within") + " is for " + diagnostics.option("mosaic") +
                  " or " + diagnostics.option("image") + "; to drop expensive links, give " +
                  diagnostics.option("max-cost"));
  }
  if (problem.to.empty() || problem.pairs == Pairs::all || problem.pairs == Pairs::nearest) return;
  throw Failure(diagnostics.option("pairs", problem.pairs == Pairs::tree ? "tree" : "neighbours") +
                " links places among themselves; leave out the targets, or choose all or nearest");
}

Result run_links(Job job) {
  check_links(job);
  const Problem& problem = job.problem;
  Pipeline pipeline(job);
  LineOutput* const output = pipeline.open_lines(link_formats, LineOutput::Of::links);
  AreaOutput* const mosaic =
      pipeline.open_area(job.destinations.mosaic, grid_formats, AreaOutput::Of::totals);
  const bool shows_routes = output == nullptr || output->holds_lines() ||
                            !job.destinations.image.empty() ||
                            (mosaic != nullptr && mosaic->is_picture());
  const LinkOptions wanted{problem.pairs, shows_routes, job.destinations.mosaic || problem.within,
                           problem.within.value_or(infinity)};
  pipeline.load(MemoryEstimate{.fields = wanted.mosaic ? 4 : 1,
                               .labels = wanted.pairs != Pairs::all,
                               .searches_apart = true});
  const Instance& instance = pipeline.resolve(problem.to.empty() ? Sides::starts : Sides::both);
  if (const auto fault = instance.walled_side()) return pipeline.finish_without_route(*fault);
  if (output == nullptr) {
    require_ids_fit(instance.starts, "links");
    require_ids_fit(instance.goals, "links");
  }
  const Links found = pipeline.search([&](const Options& options) {
    return instance.links(options, wanted, job.memory.bytes.value_or(memory_limit()));
  });

  const auto scene = [&] { return link_scene(instance, found); };
  if (output != nullptr)
    output->write(instance, found);
  else
    pipeline.result.routes = link_layer(instance, found);
  if (mosaic != nullptr) mosaic->write_totals(instance, found.mosaic.value(), scene);
  if (job.destinations.mosaic.is_returned)
    pipeline.result.totals = total_grid(found.mosaic.value());
  return pipeline.finish(scene);
}

}  // namespace

Command links_command() {
  // clang-format off
  static constexpr Option arguments[]{
      grid_argument,
      {"places", {Type::places}, places_help, "",
       [](Job& job, const Value& value) { job.problem.from.emplace_back(value.dataset()); }},
      {"targets", {Type::places}, "Other places, to link the first to", "each other",
       [](Job& job, const Value& value) { job.problem.to.emplace_back(value.dataset()); }}};
  static constexpr Option own[]{
      output_option,
      format_option(link_formats),
      {"pairs", one_of("all nearest neighbours tree"), "Which pairs to link", "all",
       [](Job& job, const Value& value) {
         const bool is_american = same_word(value.text, "neighbors");
         job.problem.pairs = is_american ? Pairs::neighbours : static_cast<Pairs>(value.choice());
       }},
      {"mosaic", {Type::output}, "Also write the least of the links' corridors at each cell", "",
       [](Job& job, const Value& value) { job.destinations.mosaic = value.destination(); }},
      within_option("Blank the mosaic's cells that cost over this much extra"),
      image_option("Draw the places, the links and any mosaic"),
      no_legend_option,
      compress_option,
      type_option};
  return {"links", "Find the cheapest links between many places", arguments,
          {{"Options", own}, {"Places", place_options().options}, rule_options(),
           terrain_options(), reading_options(), running_options},
          run_links};
  // clang-format on
}

}  // namespace lowroad::job

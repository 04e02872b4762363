#include "analysis/directions.hpp"
#include "job/commands/pipeline.hpp"
#include "job/options/output_options.hpp"
#include "job/results/ids.hpp"
#include "job/results/layers.hpp"
#include "job/results/regions.hpp"
#include "job/results/scenes.hpp"

namespace lowroad::job {
namespace {

void prepare_field(Job& job) {
  Problem& problem = job.problem;
  const Diagnostics& diagnostics = problem.context();
  if (problem.sources && !problem.from.empty()) {
    throw Failure("give " + diagnostics.option("from") + " or " + diagnostics.option("sources") +
                  ", not both");
  }
  if (problem.sources) problem.from.emplace_back(std::exchange(problem.sources, {}));
  if (problem.zones.empty() && is_vector_format(job.destinations.format)) {
    throw Failure(diagnostics.option("format", job.destinations.format) +
                  " holds polygons, so it needs " + diagnostics.option("zones"));
  }
  if (!job.destinations.directions) return;
  const bool is_any_angle = problem.rules.moves == Moves::any();
  try {
    require_one_best_step(problem.rules.turn_cost, is_any_angle);
  } catch (const Error& error) {
    throw Failure(error.what() + ("; leave out " + diagnostics.option("directions")) +
                  (is_any_angle ? ", or use " + diagnostics.option("moves", "16")
                                : " or " + diagnostics.option("turn-cost")));
  }
}

void return_parts(Result& result, const Destinations& wanted, const Instance& instance,
                  const Field& found) {
  const std::vector<double>& zones = instance.problem.zones;
  if (wanted.main.is_returned) result.totals = total_grid(found);
  if (wanted.main.is_returned && !zones.empty())
    result.zones = zone_layer(instance, found, zones, "zones");
  if (wanted.nearest.is_returned) result.nearest = id_grid(instance, found, "nearest");
  if (wanted.returns_catchments) result.catchments = catchment_layer(instance, found, "catchments");
  if (wanted.directions.is_returned) result.directions = direction_grid(found);
}

Result run_field(Job job) {
  using Of = AreaOutput::Of;
  prepare_field(job);
  const Destinations& wanted = job.destinations;
  const std::vector<double>& zones = job.problem.zones;
  const FieldExtras extras{wanted.nearest || wanted.returns_catchments,
                           static_cast<bool>(wanted.directions), job.problem.toward};
  Pipeline pipeline(job);
  AreaOutput* const output = zones.empty()
                                 ? pipeline.open_area(wanted.main, grid_formats, Of::totals)
                                 : pipeline.open_area(wanted.main, region_formats, Of::zones);
  AreaOutput* const nearest = pipeline.open_area(wanted.nearest, region_formats, Of::catchments);
  AreaOutput* const directions =
      pipeline.open_area(wanted.directions, value_formats, Of::directions);
  pipeline.load(
      MemoryEstimate{1, extras.nearest, extras.routes, !zones.empty() || job.style.is_float32});
  const Instance& instance = pipeline.resolve(Sides::starts);
  if (wanted.returns_catchments) require_ids_fit(instance.starts, "catchments");
  if (wanted.nearest.is_returned) require_clear_numbering(instance, "nearest");
  const Field found = pipeline.search([&](const Options& options) {
    Field field = instance.field(options, extras);
    if (extras.routes) static_cast<void>(field.directions());  // So that they are timed too.
    return field;
  });
  if (const auto fault = instance.walled_side()) return pipeline.finish_without_route(*fault);

  std::optional<StoredGrid> bands;
  const auto scene = [&] {
    return zones.empty() ? field_scene(instance, found)
                         : zone_scene(instance, bands.emplace(zone_grid(found, zones)).view);
  };
  const bool is_read_again =
      extras.nearest || extras.routes || pipeline.has_image() || wanted.main.is_returned;
  if (output != nullptr && zones.empty())
    output->write_totals(instance, found, scene,
                         is_read_again ? Afterwards::kept : Afterwards::spent);
  if (output != nullptr && !zones.empty()) output->write_zones(instance, found);
  if (nearest != nullptr) nearest->write_catchments(instance, found);
  if (directions != nullptr) directions->write_directions(found);
  return_parts(pipeline.result, wanted, instance, found);
  return pipeline.finish(scene);
}

}  // namespace

Command field_command() {
  // clang-format off
  static constexpr Option own[]{
      output_option("Write the totals here", file_of(Content::amounts, "zones")),
      format_option(region_formats),
      zones_option("Write the bands up to these totals, as a raster or as polygons"),
      {"nearest", file_of(Content::classes, "catchments"),
       "Also write each cell's nearest source, in the format of FILE's ending", "",
       [](Job& job, const Value& value) { job.destinations.nearest = value.destination(); }},
      {"directions", file_of(Content::classes),
       "Also write each cell's step toward its source, in Esri's back-link codes", "",
       [](Job& job, const Value& value) { job.destinations.directions = value.destination(); }},
      {"toward", no_value, "Give each cell's total to its nearest source, not from it", "",
       [](Job& job, const Value& value) { job.problem.toward = value.truth(); }},
      image_option("Also draw the totals or the zones as a picture"),
      no_legend_option,
      compress_option,
      type_option};
  static constexpr Option sources[]{
      {"sources", {Type::places}, places_help, "",
       [](Job& job, const Value& value) { job.problem.sources = value.dataset(); }}};
  return {"field", "Find the cheapest total to every cell", {&grid_argument, 1},
          {{"Options", own}, start_options(), {"Ends", sources}, place_options(), rule_options(),
           terrain_options(), reading_options(), running_options},
          run_field, "Cost distance, travel time and isochrones",
          "sources from-xy costs unit elevation slope moves max-cost toward zones snap nearest"};
  // clang-format on
}

}  // namespace lowroad::job

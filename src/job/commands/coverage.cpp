#include "job/commands/pipeline.hpp"
#include "job/options/output_options.hpp"
#include "job/population.hpp"
#include "job/results/coverage_results.hpp"
#include "job/results/ids.hpp"
#include "platform/files/paths.hpp"
#include "render/picture.hpp"

namespace lowroad::job {
namespace {

void check_coverage(const Job& job) {
  const Problem& problem = job.problem;
  const auto option = [&](std::string_view name, std::string_view value = {}) {
    return problem.context().option(name, value);
  };
  if (!problem.population)
    throw Failure("coverage needs a raster of people; give " + option("population", "FILE"));
  if (problem.zones.empty()) {
    throw Failure("coverage needs the totals to count up to; give them as in " +
                  option("zones", "30,60,120") + ", where inf is no limit");
  }
  if (problem.capacity.empty() && job.destinations.unserved)
    throw Failure(option("unserved") + " needs " + option("capacity", "FIELD"));
  if (!problem.capacity.empty() && problem.areas) {
    throw Failure(option("by") + " cannot be combined with " + option("capacity") + "; write " +
                  option("unserved") + ", and count that by area as the " + option("population") +
                  " of a second run");
  }
}

/// `FILE=FIELD`, unless the whole is a file's name.
void read_by_option(Job& job, const Value& value) {
  Problem& problem = job.problem;
  if (value.data != nullptr) {
    problem.areas = *value.data;
    problem.area_id = value.text;
    return;
  }
  const std::string whole = parse_path(value.text);
  const std::size_t mark =
      is_there(split_layer(whole).first) && !contains(split_layer(whole).second, '=')
          ? std::string::npos
          : whole.rfind('=');
  problem.areas = {parse_path(whole.substr(0, mark))};
  if (mark != std::string::npos) problem.area_id = parse_path(whole.substr(mark + 1));
}

MemoryEstimate estimate_for(const Problem& problem) {
  if (!problem.capacity.empty()) return {.fields = 3, .converts = true, .searches_apart = true};
  return {.fields = 1, .labels = !problem.areas, .converts = true};
}

Result run_coverage(Job job) {
  check_coverage(job);
  const Problem& problem = job.problem;
  const Destinations& files = job.destinations;
  Pipeline pipeline(job);
  std::optional<CoverageOutput> output;
  if (!files.main.path.empty()) {
    output.emplace(pipeline.outputs(), files.main.path, pipeline.main_format(coverage_formats),
                   problem.context());
  }
  AreaOutput* const unserved =
      pipeline.open_area(files.unserved, value_formats, AreaOutput::Of::counts);
  const Map& map = pipeline.load(estimate_for(problem));
  const Instance& instance = pipeline.resolve(Sides::starts);
  const Population population = pipeline.read([&] { return read_population(map, problem); });
  const std::optional<Areas> by =
      problem.areas ? std::optional(pipeline.read([&] { return read_areas(map, problem); }))
                    : std::nullopt;
  const Areas* const areas = by ? &*by : nullptr;
  std::vector<Attribute> table = empty_coverage(instance, areas);
  if (output) output->prepare_for(instance, table);
  if (!output ||
      (pipeline.has_image() && job.style.has_legend && by && by->ids.size() <= most_labels))
    require_ids_fit(std::get<1>(table[0].values), output ? files.image : "coverage");
  if (const auto fault = instance.walled_side()) return pipeline.finish_without_route(*fault);
  const bool has_shapes = output ? output->holds_shapes() : files.returns_catchments;
  Coverage found = pipeline.search([&](const Options& options) {
    return find_coverage(std::move(table), instance, population.people, areas,
                         has_shapes || pipeline.has_image(), options);
  });

  const std::string name = output ? files.main.path : "coverage";
  Layer layer = has_shapes ? coverage_layer(instance, found, areas, name)
                           : Layer{"coverage", true, {found.ids().size()}, found.table};
  if (output)
    output->write(std::move(layer));
  else
    pipeline.result.coverage = std::move(layer);
  if (unserved != nullptr)
    unserved->write_counts(found.allocation.value().unserved.view(), "people");
  std::optional<CoveragePicture> picture;
  Result result = pipeline.finish([&] { return picture.emplace(instance, found, areas).scene; });
  if (files.unserved.is_returned)
    result.counts = as_stored_grid(std::move(found.allocation.value().unserved));
  return result;
}

}  // namespace

Command coverage_command() {
  // clang-format off
  static constexpr Option arguments[]{grid_argument, places_argument};
  static constexpr Option own[]{
      {"population", {Type::raster}, "A raster of the people in each cell, on any grid", "",
       [](Job& job, const Value& value) { job.problem.population = value.dataset(); }},
      zones_option("Count the people within each of these totals of a place"),
      {"by", {Type::places, "FILE[=FIELD]"},
       "Give a row to each of these polygons, named by FIELD, or to each id of a raster", "",
       read_by_option},
      {"capacity", {Type::text, "FIELD"},
       "The column with the most people that each place can serve, within the last zone", "",
       [](Job& job, const Value& value) { job.problem.capacity = parse_path(value.text); }},
      {"unserved", file_of(Content::counts),
       "With a capacity, also write the people who are left", "",
       [](Job& job, const Value& value) { job.destinations.unserved = value.destination(); }},
      output_option("Write the table of people here", file_of(Content::areas, "coverage")),
      format_option(coverage_formats),
      image_option("Also draw the zones, or the ground that each place serves"),
      no_legend_option,
      compress_option};
  return {"coverage", "Count the people within reach of places, or whom those can serve", arguments,
          {{"Options", own}, {"Places", place_options().options}, rule_options(),
           terrain_options(), reading_options(), running_options},
          run_coverage, "People within reach",
          "id population zones by capacity costs unit elevation slope moves snap"};
  // clang-format on
}

}  // namespace lowroad::job

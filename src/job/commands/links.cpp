#include "graph/rules.hpp"
#include "io/common/lines.hpp"
#include "io/tables/pair_table.hpp"
#include "job/commands/pipeline.hpp"
#include "job/options/output_options.hpp"
#include "job/results/ids.hpp"
#include "job/results/layers.hpp"
#include "job/results/regions.hpp"
#include "job/results/scenes.hpp"
#include "platform/files/paths.hpp"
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

void read_pairs_option(Job& job, const Value& value) {
  Problem& problem = job.problem;
  const auto is_named = [&](const std::string& word) { return same_word(value.text, word); };
  if (is_named("neighbors")) {
    problem.pairs = Pairs::neighbours;
  } else if (std::ranges::any_of(words_of(value.choices), is_named)) {
    problem.pairs = static_cast<Pairs>(value.choice());
  } else if (value.data != nullptr || value.text == "-" ||
             is_there(split_layer(std::string(value.text)).first)) {
    problem.pair_table = value.dataset();
  } else {
    throw Failure("expected " + listed(words_of(value.choices), " or ") +
                  ", or a table of pairs that exists");
  }
}

std::vector<std::string_view> ids_in(const Places& places) {
  std::vector<std::string_view> ids;
  ids.reserve(places.sites.size());
  for (const Site& site : places.sites) ids.emplace_back(site.id);
  return ids;
}

auto listed_pairs(const Instance& instance) {
  const Problem& problem = instance.problem;
  const std::vector<std::string_view> from = ids_in(instance.starts);
  const std::vector<std::string_view> to = ids_in(instance.targets());
  Input input = problem.pair_table.open();
  const Bytes text = text_as_written(input);
  return read_pair_table(input.name(), text.view, {from, "the places"},
                         {to, problem.to.empty() ? "the places" : "the targets"},
                         problem.context());
}

CostMatrix cost_matrix(const Instance& instance, const Links& found) {
  const Problem& problem = instance.problem;
  const std::vector<std::string_view> from = ids_in(instance.starts);
  const std::vector<std::string_view> to = ids_in(instance.targets());
  // Under a limit, the pairs that have no route are not listed.
  const bool asks_all = problem.pairs == Pairs::all && !problem.pair_table && !problem.direct;
  CostMatrix matrix{{from.begin(), from.end()},
                    {to.begin(), to.end()},
                    std::vector(from.size() * to.size(), asks_all ? infinity : std::nan(""))};
  const auto at = [&](std::size_t row, std::size_t col) -> double& {
    return matrix.totals[row * to.size() + col];
  };
  const bool is_square = problem.to.empty();
  const bool is_symmetric = is_square && !direction_matters(instance.rules);
  for (std::size_t place = 0; is_square && place < from.size(); ++place) at(place, place) = 0;
  for (const Link& link : found.links) {
    if (!link.to) continue;
    at(link.from, *link.to) = link.total;
    if (is_symmetric) at(*link.to, link.from) = link.total;
  }
  return matrix;
}

Result run_links(Job job) {
  using Of = AreaOutput::Of;
  check_links(job);
  const Problem& problem = job.problem;
  const Destinations& files = job.destinations;
  Pipeline pipeline(job);
  LineOutput* const output = pipeline.open_lines(link_formats, LineOutput::Of::links);
  AreaOutput* const mosaic = pipeline.open_area(files.mosaic, grid_formats, Of::totals);
  AreaOutput* const density = pipeline.open_area(files.density, grid_formats, Of::counts);
  const bool has_lines = output != nullptr ? output->holds_lines() : !files.returns_matrix;
  const bool draws = !files.image.empty() || (mosaic != nullptr && mosaic->is_picture());
  const LinkOptions wanted{problem.pairs, has_lines || draws, files.mosaic || problem.within,
                           problem.within.value_or(infinity)};
  LinkExtras extras{job.memory.bytes.value_or(memory_limit()),
                    std::nullopt,
                    {problem.direct, files.density || draws}};
  if (!has_lines) extras.uses.most_kept = most_routes_drawn;
  pipeline.load(MemoryEstimate{.fields = wanted.mosaic ? 4 : 1,
                               .labels = wanted.pairs != Pairs::all,
                               .converts = extras.uses.density,
                               .searches_apart = true});
  const Instance& instance = pipeline.resolve(problem.to.empty() ? Sides::starts : Sides::both);
  if (problem.pair_table) extras.pairs = listed_pairs(instance);
  if (const auto fault = instance.walled_side()) return pipeline.finish_without_route(*fault);
  if (output == nullptr) {
    require_ids_fit(instance.starts, "links");
    require_ids_fit(instance.goals, "links");
  }
  LinksAndDensity found = pipeline.search(
      [&](const Options& options) { return instance.links(options, wanted, extras); });

  const auto scene = [&] { return link_scene(instance, found); };
  if (output != nullptr) output->write(instance, found);
  if (files.returns_matrix)
    pipeline.result.matrix = cost_matrix(instance, found);
  else if (output == nullptr)
    pipeline.result.routes = link_layer(instance, found);
  if (mosaic != nullptr) mosaic->write_totals(instance, found.mosaic.value(), scene);
  if (files.mosaic.is_returned) pipeline.result.totals = total_grid(found.mosaic.value());
  if (density != nullptr) {
    density->write_counts(found.density.view(), "routes",
                          [&] { return density_scene(instance, found.density.view()); });
  }
  Result result = pipeline.finish(scene);
  if (result.routes) {
    for (Link& link : found.links) result.cells.push_back(std::move(link.cells));
  }
  if (files.density.is_returned) result.counts = as_stored_grid(std::move(found.density));
  return result;
}

}  // namespace

Command links_command() {
  // clang-format off
  static constexpr Option arguments[]{
      grid_argument,
      places_argument,
      {"targets", {Type::places}, "Other places, to link the first to", "each other",
       [](Job& job, const Value& value) { job.problem.to.emplace_back(value.dataset()); }}};
  static constexpr Option own[]{
      output_option("Write the links here", file_of(Content::lines, "links")),
      format_option(link_formats),
      {"pairs", {Type::table, "NAME|FILE", "all nearest neighbours tree"},
       "Which pairs to link. It is a table of from,to, or a name", "all", read_pairs_option},
      {"direct", no_value, "Drop each link whose route passes through a third place", "",
       [](Job& job, const Value& value) { job.problem.direct = value.truth(); }},
      {"density", file_of(Content::counts),
       "Also write the number of routes through each cell", "",
       [](Job& job, const Value& value) { job.destinations.density = value.destination(); }},
      {"mosaic", file_of(Content::amounts),
       "Also write the least of the links' corridors at each cell", "",
       [](Job& job, const Value& value) { job.destinations.mosaic = value.destination(); }},
      within_option("Blank the mosaic's cells that cost over this much extra"),
      image_option("Draw the places, the links or their density, and any mosaic"),
      no_legend_option,
      compress_option,
      type_option};
  return {"links", "Find the cheapest links between many places", arguments,
          {{"Options", own}, {"Places", place_options().options}, rule_options(),
           terrain_options(), reading_options(), running_options},
          run_links, "Links between many places",
          "id pairs costs unit elevation slope moves max-cost snap mosaic"};
  // clang-format on
}

}  // namespace lowroad::job

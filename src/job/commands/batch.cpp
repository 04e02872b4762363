#include "io/tables/readers.hpp"
#include "io/write/number_text.hpp"
#include "job/commands/pipeline.hpp"
#include "job/options/output_options.hpp"

namespace lowroad::job {
namespace {

Result run_batch(Job job) {
  Pipeline pipeline(job);
  Output* output = nullptr;
  if (const std::string& path = job.destinations.main.path; !path.empty()) {
    static_cast<void>(pipeline.main_format(number_formats));  // It refuses any other ending.
    output = &pipeline.outputs().open(path);
  }
  Input input = job.problem.queries.open();
  const QueryFile file = read_queries(input, pipeline.load().costs.view, job.problem.context());
  if (file.is_scenario) job.problem.use_scenario_rules();
  const Instance& instance = pipeline.resolve(Sides::none);
  pipeline.result.numbers = pipeline.search(
      [&](const Options& options) { return instance.solver().totals(file.queries, options); });
  if (output != nullptr) {
    NumberText text(*output);
    WritingProgress progress(output->progress(), file.queries.size());
    for (std::size_t done = 0; const double total : pipeline.result.numbers) {
      progress.come_to(done++);
      text << total << "\n";
    }
    text.flush();
  }
  return pipeline.finish();
}

}  // namespace

Command batch_command() {
  // clang-format off
  static constexpr Option arguments[]{
      grid_argument,
      {"queries", {Type::table},
       "Rows of from_row,from_col,to_row,to_col, or a Moving AI .scen file", "",
       [](Job& job, const Value& value) { job.problem.queries = value.dataset(); }}};
  static constexpr Option output = output_option("Write the totals here");
  return {"batch", "Find the totals of many routes on one grid", arguments,
          {{"Options", {&output, 1}}, placing_options(), rule_options(), terrain_options(),
           reading_options(), thread_options},
          run_batch};
  // clang-format on
}

}  // namespace lowroad::job

#include "io/tables/readers.hpp"
#include "io/tables/workbook.hpp"
#include "io/write/number_text.hpp"
#include "search_steps.hpp"

namespace lowroad::cli {

Exit batch_command(Flags& flags) {
  SearchSteps steps(flags);
  OutputFlags destination;
  std::string queries_path;
  flags.argument("QUERIES", "Rows of from_row,from_col,to_row,to_col, or a Moving AI .scen file",
                 queries_path);
  destination.declare(flags);
  steps.declare(flags);
  flags.parse(
      "  lowroad batch cost.npy queries.csv --moves 8 -o totals.txt\n"
      "  lowroad batch arena.map arena.map.scen");

  Output& output = steps.begin(queries_path).open(destination.path());
  Input input = open_table(queries_path);
  const job::Map& map = steps.load();
  const QueryFile file = read_queries(input, map.costs.view, steps.request.caller());
  if (file.is_scenario) steps.request.use_scenario_rules();
  const job::Question question = steps.ask(map, job::Sides::none);
  const std::vector<double> totals = steps.search(
      [&](const Options& options) { return question.solver().totals(file.queries, options); });
  NumberText text(output);
  for (const double total : totals) text << total << "\n";
  text.flush();
  return steps.finish();
}

}  // namespace lowroad::cli

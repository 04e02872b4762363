#include "command.hpp"
#include "io/number_text.hpp"
#include "io/query_reader.hpp"
#include "search_job.hpp"

namespace lowroad::cli {
namespace {

class BatchCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.argument("GRID", grid_help, search_.path);
    flags.argument("QUERIES", "Rows of from_row,from_col,to_row,to_col, or a Moving AI .scen file",
                   queries_path_);
    output_.declare(flags);
    search_.declare(flags);
    flags.examples(
        "  lowroad batch cost.npy queries.csv --moves 8 -o totals.txt\n"
        "  lowroad batch arena.map arena.map.scen");
  }

  Exit run() override {
    SearchJob job(search_, {queries_path_});
    Output& output = job.outputs().open(output_.path());
    Input input(queries_path_);
    const LoadedGrid& grid = job.load();
    const QueryFile file = read_queries(input, grid.costs.view);
    if (file.is_scenario) search_.rules.use_scenario_rules();
    const Rules rules = search_.rules.rules_for(grid);

    std::vector<double> totals;
    job.search([&](const Options& options) {
      totals = Solver(grid.costs.view, rules).totals(file.queries, options);
    });
    NumberText text(output);
    for (const double total : totals) text << total << "\n";
    text.flush();
    job.outputs().commit();
    job.print_stats();
    return Exit::done;
  }

 private:
  SearchFlags search_;
  OutputFlags output_;
  std::string queries_path_;
};

}  // namespace

std::unique_ptr<Command> make_batch_command() { return std::make_unique<BatchCommand>(); }

}  // namespace lowroad::cli

#include "command.hpp"
#include "core/words.hpp"
#include "end_flags.hpp"
#include "io/answer_reader.hpp"
#include "search/check.hpp"
#include "search_job.hpp"

namespace lowroad::cli {
namespace {

class CheckCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.argument("GRID", grid_help, search_.path);
    flags.argument("ANSWER", "A route and its total, as solve writes them in text", answer_path_);
    output_.declare(flags);
    from_.declare(flags);
    to_.declare(flags);
    search_.declare(flags);
    flags.examples(
        "  lowroad check dungeon.txt answer.txt\n"
        "  ./my-solver dungeon.txt | lowroad check dungeon.txt -");
  }

  Exit run() override {
    SearchJob job(search_, {answer_path_});
    Output& output = job.outputs().open(output_.path());
    Input input(answer_path_);
    const LoadedGrid& grid = job.load();
    const Answer answer = read_answer(input);
    const Rules rules = search_.rules.rules_for(grid);
    const std::vector<Source> starts = as_sources(from_.cells_on(grid));
    const std::vector<Cell> goals = to_.cells_on(grid);

    std::optional<std::string> fault;
    job.search([&](const Options& options) {
      fault =
          first_fault(grid.costs.view, answer.cells, answer.total, starts, goals, rules, options);
    });
    output.write(fault ? "wrong: " + *fault + '\n'
                       : "correct: a cheapest route, with a total of " + to_text(answer.total) +
                             '\n');
    job.outputs().commit();
    job.print_stats();
    return fault ? Exit::no : Exit::done;
  }

 private:
  SearchFlags search_;
  OutputFlags output_;
  EndFlags from_{EndFlags::Side::start};
  EndFlags to_{EndFlags::Side::goal};
  std::string answer_path_;
};

}  // namespace

std::unique_ptr<Command> make_check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace lowroad::cli

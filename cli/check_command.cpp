#include "graph/words.hpp"
#include "io/tables/readers.hpp"
#include "search_steps.hpp"

namespace lowroad::cli {

Exit check_command(Flags& flags) {
  SearchSteps steps(flags);
  OutputFlags destination;
  std::string answer_path;
  flags.argument("ANSWER", "A route and its total, as solve writes them in text", answer_path);
  destination.declare(flags);
  steps.declare_ends(flags);
  steps.declare(flags);
  flags.parse(
      "  lowroad check dungeon.txt answer.txt\n"
      "  ./my-solver dungeon.txt | lowroad check dungeon.txt -");

  Output& output = steps.begin(answer_path).open(destination.path());
  Input input(answer_path);
  const job::Map& map = steps.load();
  const Answer answer = read_answer(input);
  const job::Question question = steps.ask(map);
  const auto fault = steps.search([&](const Options& options) {
    return question.first_fault(answer.cells, answer.total, options);
  });
  output.write(fault
                   ? "wrong: " + *fault + '\n'
                   : "correct: a cheapest route, with a total of " + to_text(answer.total) + '\n');
  return steps.finish(fault ? Exit::no : Exit::done);
}

}  // namespace lowroad::cli

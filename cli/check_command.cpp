#include <algorithm>

#include "job/grading.hpp"
#include "search_steps.hpp"
#include "track_flags.hpp"

namespace lowroad::cli {
namespace {

class CheckCommand {
 public:
  explicit CheckCommand(Flags& flags) : steps_(flags) {
    flags.arguments("ANSWER",
                    "One or more files, each with a route and its total as a program printed them",
                    paths_);
    destination_.declare(flags, {"text", "csv"});
    flags.toggle("--lanes", "GRID is a file of tracks, and an answer is a number for each",
                 is_lanes_);
    steps_.declare_ends(flags);
    steps_.declare(flags);
    flags.group("Tracks");
    tracks_.declare_rules(flags, "--lane-count");
    tracks_.declare_forms(flags);
    flags.parse(
        "  lowroad check dungeon.txt answer.txt\n"
        "  ./my-solver dungeon.txt | lowroad check dungeon.txt -\n"
        "  lowroad check dungeon.txt class/*.txt --format csv -o grades.csv\n"
        "  lowroad check --lanes tracks.txt class/*.txt");
    if (is_lanes_) {
      flags.refuse({"Ends", "Rules", "Real ground"}, "is for routes, and does not go with --lanes");
      tracks_.settle(steps_.request);
    } else {
      flags.refuse({"Tracks"}, "needs --lanes");
    }
  }

  Exit run() {
    Outputs& outputs = steps_.begin(paths_);
    Output& output = outputs.open(destination_.path());
    is_csv_ = destination_.format() == "csv";
    if (paths_.size() == 1 && !is_csv_) lone_answer_.emplace(paths_[0]);
    const std::vector<Grade> grades = is_lanes_ ? grade_lanes(outputs) : grade_routes();
    if (is_csv_) {
      write_grades_csv(output, paths_, grades, best_);
    } else if (lone_answer_) {
      write_grade(output, grades[0]);
    } else {
      write_grades(output, paths_, grades);
    }
    const auto correct = std::ranges::count(grades, Verdict::correct, &Grade::verdict);
    return steps_.finish(correct == std::ssize(grades) ? Exit::done : Exit::no);
  }

 private:
  std::vector<Grade> grade_each(std::size_t most_items, const std::function<Grade(Input&)>& grade) {
    if (lone_answer_) return {grade(*lone_answer_)};
    return job::grade_class(paths_, most_items, grade);
  }

  std::vector<Grade> grade_routes() {
    const job::Question question = steps_.ask(steps_.load());
    const GridView& grid = question.map.costs.view;
    return steps_.search([&](const Options& options) {
      Checker checker(grid, question.sources, question.goal_cells, question.rules, options);
      if (is_csv_) best_ = checker.cheapest();
      return grade_each(cell_count(grid),
                        [&](Input& answer) { return job::grade_route(checker, answer); });
    });
  }

  std::vector<Grade> grade_lanes(Outputs& outputs) {
    const std::string& path = steps_.path();
    if (std::ranges::all_of(path, is_digit) && !is_there(path)) {
      throw Failure(path, "there is no such file; here the number of lanes is --lane-count");
    }
    job::TrackSolver solver(path, tracks_.asked, steps_.request);
    if (solver.grid) outputs.protect(solver.grid->file.companions);
    std::vector<double> totals;
    while (const auto track = solver.next({})) totals.push_back(track->route.total);
    steps_.record(solver.stats, solver.read_seconds, solver.solve_seconds);
    best_ = job::sum_of_finished(totals);
    return grade_each(totals.size(),
                      [&](Input& answer) { return job::grade_lanes(totals, answer); });
  }

  SearchSteps steps_;
  OutputFlags destination_;
  TrackFlags tracks_;
  std::vector<std::string> paths_;
  bool is_lanes_ = false;

  bool is_csv_ = false;
  /// Set if there is one answer and no table, when a failure to read it ends the run.
  std::optional<Input> lone_answer_;
  double best_ = 0;
};

}  // namespace

Exit check_command(Flags& flags) { return CheckCommand(flags).run(); }

}  // namespace lowroad::cli

// The job layer, as a new front end would use it.

#include <gmock/gmock.h>

#include <set>

#include "job/commands/command.hpp"
#include "reading.hpp"

namespace lowroad::job {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::array<std::uint8_t, 6> six_rooms{1, 2, 1, 1, 1, 1};

Dataset two_rows() {
  return Dataset::in_memory("the grid", GridFile{{{six_rooms.data(), 2, 3}, nullptr}, "an array"});
}

Job job_on(Dataset grid) {
  Job job(Context{{as_keyword}});
  job.problem.grid = std::move(grid);
  return job;
}

TEST(Commands, TakeAFileToAResultAndGiveItsNotesToTheFrontEnd) {
  const std::string path = testing::TempDir() + "lowroad-commands-test.txt";
  Outputs outputs;
  outputs.open(path).write("0109\n0203\n");
  outputs.commit();
  std::vector<std::string> notes;
  Job job = job_on({path});
  job.problem.reading.context.note = [&](const std::string& note) { notes.push_back(note); };
  solve_command().option("max_cost").read(job, {"5"});
  const Result field = field_command().run(job);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("digits=1")));
  const Result route = solve_command().run(job);
  std::remove(path.c_str());
  EXPECT_EQ(field.totals.value().view.at({1, 0}), 3);
  EXPECT_EQ(route.reason, Reason::past_max_cost);
  EXPECT_THAT(route.why_no_route, HasSubstr("within max_cost=5"));
}

TEST(Commands, NeedNoFileAtAll) {
  Job job = job_on(two_rows());
  job.problem.costs = Dataset::in_memory("costs", CostList{{{1.0, 10.0}, {"2..5", "wall"}}});
  job.destinations.directions.is_returned = true;
  const Result field = field_command().run(job);
  EXPECT_EQ(field.totals.value().view.at({0, 2}), 50);
  EXPECT_EQ(field.directions.value().view.at({0, 1}), Field::unreachable);
  EXPECT_FALSE(field.nearest);
  EXPECT_THAT(corridor_command().run(job).numbers, ElementsAre(40));
  EXPECT_EQ(solve_command().run(job).routes.value().features.points.size(), 4);

  job.problem.queries = Dataset::in_memory("queries", CsvText{"0,0,1,0\n0,0,0,1\n"});
  EXPECT_THAT(batch_command().run(job).numbers, ElementsAre(20, infinity));
}

TEST(Commands, RefuseDataOfTheWrongKind) {
  Job job = job_on(two_rows());
  job.problem.costs = two_rows();
  const auto run = [&] { return solve_command().run(job).unit; };
  EXPECT_THAT(or_failure(run), HasSubstr("not the kind of data"));
  job = job_on(Dataset::in_memory("the grid", CostList()));
  EXPECT_THAT(or_failure(run), HasSubstr("it is not a grid"));
}

TEST(Commands, CanBeCancelled) {
  // Progress is first asked for after 50 ms, so the search must last several times that.
  static const std::vector<float> ground(std::size_t{2000} * 2000, 1.5F);
  Job job = job_on(
      Dataset::in_memory("the grid", GridFile{{{ground.data(), 2000, 2000}, nullptr}, "an array"}));
  job.problem.rules.turn_cost = 1;
  field_command().option("moves").read(job, {"8"});
  job.problem.reading.context.progress = [](std::string_view, double) { return false; };
  EXPECT_THROW(field_command().run(job), Cancelled);
}

TEST(Schema, NamesEachOptionOnceAndTakesEveryChoiceThatItLists) {
  int choices = 0;
  for (const Command& command : commands()) {
    std::set<std::string> names;
    for (const OptionGroup& group : command.groups) {
      for (const Option& option : group.options) {
        EXPECT_TRUE(names.insert(option.name).second) << option.name;
        if (option.form.type != Type::choice) continue;
        Job job = job_on({});
        for (const std::string& choice : words_of(option.form.choices)) {
          EXPECT_NO_THROW(option.read(job, {choice})) << option.name << ' ' << choice;
          ++choices;
        }
        EXPECT_ANY_THROW(option.read(job, {"neither"})) << option.name;
      }
    }
  }
  EXPECT_GT(choices, 100);
}

}  // namespace
}  // namespace lowroad::job

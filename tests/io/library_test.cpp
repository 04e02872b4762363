// Reading and writing from a host that is not the program.

#include <gmock/gmock.h>

#include "io/tracks/track_reader.hpp"
#include "job/loading.hpp"
#include "job/question.hpp"
#include "platform/files/output.hpp"
#include "reading.hpp"

namespace lowroad {
namespace {

using testing::HasSubstr;

TEST(Library, ReadersNameOptionsAsTheCallerDoes) {
  const ReadOptions options{.caller = {as_keyword}};
  EXPECT_THAT(reading_of("0070\n1050", options), HasSubstr("give digits=1"));
  EXPECT_THAT(reading_of("0,1,2\n4,5,6", options), HasSubstr("give skip_rows=1"));
  EXPECT_THAT(reading_of("12345\n678\n123", options), HasSubstr("give separator=','"));
  EXPECT_THAT(reading_of("S~~E\n....", options), HasSubstr("in a costs= table"));
  EXPECT_THAT(reading_of("[[1, 2|3]]", options), HasSubstr("see separator="));
  EXPECT_THAT(reading_of("ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1;2", options),
              HasSubstr("see separator="));
  Input track("f", "0 7 0");
  TrackReader reader(track, 3, TrackLines::unknown, options.caller);
  reader.next_track();
  EXPECT_THAT(or_failure([&] { return std::to_string(reader.next_points().size()); }),
              HasSubstr("lanes= sets it"));
}

TEST(Library, TakesAFileToAnAnswerAndGivesItsNotesToTheCaller) {
  const std::string path = testing::TempDir() + "lowroad-library-test.txt";
  std::vector<std::string> notes;
  job::Request request({as_keyword, [&](const std::string& note) { notes.push_back(note); }});
  job::option_named("max_cost").read(request, {"5"});
  Outputs outputs;
  outputs.open(path).write("0109\n0203\n");
  outputs.commit();
  const job::Map map = job::load_map(path, request);
  std::remove(path.c_str());
  EXPECT_THAT(notes, testing::ElementsAre(HasSubstr("digits=1")));
  const job::Question question(map, request);
  EXPECT_EQ(question.field({}, {}).at({1, 0}), 3);
  const Outcome outcome = question.solve({}, false).route.outcome;
  EXPECT_THAT(question.why_no_route(question.reason_for(outcome, {})),
              HasSubstr("within max_cost=5"));
}

}  // namespace
}  // namespace lowroad

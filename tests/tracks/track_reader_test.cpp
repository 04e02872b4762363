#include "io/tracks/track_reader.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/failure.hpp"
#include "generate/generate.hpp"

namespace lowroad {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Tracks = std::vector<std::vector<std::int32_t>>;

struct Reading {
  Tracks tracks;
  std::string note;
};

Reading read(const std::string& text, std::int32_t lanes = 3,
             TrackLines lines = TrackLines::unknown) {
  Input input("in.txt", text);
  std::string notes;
  TrackReader reader(input, lanes, lines,
                     {as_flag, [&](const std::string& note) { notes += note; }});
  Tracks tracks;
  while (reader.next_track()) {
    auto& track = tracks.emplace_back();
    for (auto points = reader.next_points(); !points.empty(); points = reader.next_points()) {
      track.insert(track.end(), points.begin(), points.end());
    }
  }
  return {tracks, notes};
}

std::string refusal_of(const std::string& text) try {
  read(text);
  return "";
} catch (const Failure& failure) {
  return failure.what();
}

// A literal is split where a digit follows an escape.
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
TEST(TrackReader, ReadsOneTrackHoweverItIsWritten) {
  for (const char* text : {"4\n0 1 2 3 0\n",
                           "1\n4\n0 1 2 3 0",
                           "1 4 0 1 2 3 0",
                           "0 1 2 3 0",
                           "[0,1,2,3,0]",
                           "4\r\n0 1 2 3 0\r\n",
                           "4\r0\r1\r2\r3\r0\r",
                           "\n\n 4 \n\n 0  1\t2 \n3 0 \n\n\x1A",
                           "4,,,,\n0,1,2,3,0,\n",
                           "0;1;2;3;0",
                           "\"0\",\"1\",\"2\",\"3\",\"0\"",
                           "(0, 1, 2, 3, 0)",
                           "\xEF\xBB\xBF"
                           "4\n0\xC2\xA0"
                           "1 2 3 0",
                           "00 01 +2 3.0 0.000000000000000000e+00",
                           "Input: obstacles = [0,1,2,3,0]\nOutput: 2\n",
                           "array([0, 1, 2,\n   3, 0])",
                           "Level 1 (3 lanes)\n# 9 9\n4 # the length\n0 1 2 3 0",
                           "4\n[0, 1, 2, 3, 0]\n",
                           "manhole\n0\n1\n2\n3\n0\n",
                           "0 1 2\n3 0"}) {
    const Reading reading = read(text);
    EXPECT_EQ(reading.tracks, (Tracks{{0, 1, 2, 3, 0}})) << text;
    EXPECT_EQ(reading.note, "") << text;
  }
}
// NOLINTEND(bugprone-suspicious-missing-comma)

TEST(TrackReader, ReadsSeveralTracks) {
  for (const char* text : {"2\n2\n0 1 0\n1\n0 3\n", "2 2 0 1 0 1 0 3", "2\n0 1 0\n1\n0 3\n",
                           "[[0,1,0],[0,3]]", "[0,1,0]\n[0,3]\n", "a = [0,1,0]\nb = [0,3]"}) {
    EXPECT_EQ(read(text).tracks, (Tracks{{0, 1, 0}, {0, 3}})) << text;
  }
}

TEST(TrackReader, PassesOverAnIndexUnderAnEmptyCorner) {
  for (const char* text :
       {",lane\n0,0\n1,2\n2,1\n", ",0\r\n0,0\r\n1,2\r\n2,1", "\tlane\n0\t0\n1\t2\n2\t1\n",
        "\"\",\"x\"\n\"1\",0\n\"2\",2\n\"3\",1\n", ",0,1,2\n0,0,2,1\n", ";a;b;c\nlevel #1;0;2;1\n",
        "# mine\n\nLevel 3,\n,0\n0,0\n,\n# more, soon\n1,2\n2,1\n", "sep=;\n;a\n0;0\n1;2\n2;1",
        "Point,lane\n0,0\n1,2\n2,1\n",
        // These only look as if they had one.
        ",0\n,2\n,1\n", ",0,2,1\n", "\tMy track\n0 2 1\n", "\tMine\n0\t2\t1\n"}) {
    EXPECT_EQ(read(text).tracks, (Tracks{{0, 2, 1}})) << text;
  }
  for (int points = 1; points < 120; ++points) {
    std::string names;
    std::string row;
    for (int point = 0; point < points; ++point) {
      names += ',' + std::to_string(point);
      row += ",0.000";
    }
    std::string under_a_title = "\tMy track\n0";
    for (int point = 1; point < points; ++point) under_a_title += " 0.0";
    EXPECT_EQ(read(under_a_title).tracks, Tracks(1, std::vector<std::int32_t>(points))) << points;
    const std::string text = names.append("\n0").append(row).append("\n1").append(row);
    EXPECT_EQ(read(text, 3, TrackLines::track_per_line).tracks,
              Tracks(2, std::vector<std::int32_t>(points)))
        << points;
  }
}

TEST(TrackReader, RefusesLinesThatCouldBeTracksOfTheirOwn) {
  for (const char* text : {"0 1 0\n0 3\n", ",a,b\n0,0,0\n1,2,1\n", "a,b\n0,0\n3,2\n2,1"})
    EXPECT_THAT(refusal_of(text), HasSubstr("--track-per-line")) << text;
  EXPECT_EQ(read("0 1 0\n0 3\n", 3, TrackLines::one_track).tracks, (Tracks{{0, 1, 0, 0, 3}}));
  EXPECT_EQ(read("0 1 0\n\n0 3\n", 3, TrackLines::track_per_line).tracks,
            (Tracks{{0, 1, 0}, {0, 3}}));
}

TEST(TrackReader, SaysWhenLengthsAndLinesDisagree) {
  EXPECT_THAT(read("2\n2\n0 1 0 3 0\n1\n0 0\n").note, HasSubstr("track 2 begins in mid-line"));
}

TEST(TrackReader, ReadsLongTracksAcrossItsBuffers) {
  generate::Random random(1);
  for (const std::int32_t lanes : {3, 9, 12, 5000}) {
    for (const char* gap : {" ", ",", ", ", "\t", "\r\n", "  ", " , "}) {
      const Tracks tracks{generate::track(40'001, lanes, random),
                          generate::track(4095, lanes, random)};
      std::string text = "2";
      for (const auto& track : tracks) {
        text.append("\n").append(std::to_string(track.size() - 1)).append("\n0");
        for (std::size_t at = 1; at < track.size(); ++at)
          text.append(gap) += std::to_string(track[at]);
      }
      EXPECT_TRUE(read(text, lanes).tracks == tracks) << lanes << " lanes, gap '" << gap << "'";
    }
  }
}

TEST(TrackReader, FindsAFaultAnywhereInAnEvenRun) {
  for (std::size_t point = 2; point < 400; ++point) {
    std::string text = "0";
    for (std::size_t at = 1; at < 400; ++at) text += at == point ? " 4" : " 1";
    EXPECT_THAT(
        [&] { read(text); },
        ThrowsMessage<Failure>(HasSubstr("point " + std::to_string(point) + " of track 1")));
    text[2 * point - 1] = '0';
    EXPECT_EQ(read(text, 200).tracks[0].size(), 399U);
  }
}

TEST(TrackReader, NamesThePlaceAndTheCause) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {" \n", "in.txt: there is no track"},
      {"7", "no track follows the number 7"},
      {"01230", "need spaces or commas"},
      {"1\n4\n0 1 2 0\n", "line 3: track 1 ends after 4 points, but a length of 4 calls for 5"},
      {"9223372036854775807\n0 1", "ends after 2 points"},
      {"4\n0 1 2 3 0 0\n", "line 2: track 1 does not end where it should"},
      {"4\n0 1 2 3 0 1 0 0\n", "track 1 does not end where it should"},
      {"2\n4\n0 1 2 0\n1\n0 0\n", "track 1 has the wrong length"},
      {"2\n4\n0 1 2 0\n5\n0 0 0 0 0 0\n", "the track may be too short"},
      {"2\n[0,1,2,0]", "track 1 is too long"},
      {"3\n1\n0 0\n", "ends after 1 track, but line 1 says that there are 3"},
      {"1\n1\n0 0\n1\n0 0\n", "line 4: there is more after the 1 track"},
      {"1 2 3 0", "a track starts with 0"},
      {"4\r\n0 1 4 3 0", "line 2: point 2 of track 1 has a manhole in lane 4"},
      {"0 -1 0", "lane -1"},
      {"0 1.5 0", "1.5"},
      {"0 1 x 0", "expected a whole number"},
      {"O 1 2 0\n0 0", "line 1: expected a whole number"},
      {"0,1,,0", "empty cell"},
      {",0\n0,0\n1,\n2,1\n", "line 4: there is an empty cell"},
      {",lane\n0,\n1,0\n", "line 3: there is an empty cell"},
      {",lane\n0,0\n1\n", "line 3: there is an empty cell"},
      {",a,b\n0,,1\n1,0,0\n", "line 2: there is an empty cell"},
      {"lane\n0\n\"\"\n1\n", "line 4: there is an empty cell"},
      {"0,0;1,0;0,0", "decimal marks"},
      {"[0,1", "before the list is closed"},
      {"[0,1]]", "expected a list"},
      {"[]", "the list is empty"},
      {"[[[0]]]", "2 deep"},
  };
  for (const auto& pair : cases) {
    EXPECT_THAT([&] { read(pair.first); }, ThrowsMessage<Failure>(HasSubstr(pair.second)))
        << pair.first;
  }
}

TEST(TrackReader, ReadsInitialisersAndPointsInTheirOwnBrackets) {
  for (const char* text :
       {"int[] manholes = {0, 2, 1};", "int a[3] = {0, 2, 1};",
        "  static final int[] A =\n new int[] {0, 2, 1};", "var a = new[] { 0, 2, 1 };",
        "var a = new int[3]\n{ 0, 2, 1 };", "int[] a = [0, 2, 1];", "solve(new int[]{0,2,1});",
        "List<Integer> a = Arrays.asList(0, 2, 1);", "var a = new List<int>() { 0, 2, 1 };",
        "long[] a = {0L, 2L, 1L};", "/* 3 3\n 3 */ int[] a = { // 3 3\n0, /* 3, */ 2, 1// 3\n};",
        "[0][2][1]", "n = 2\n0 2 1"}) {
    const Reading reading = read(text);
    EXPECT_EQ(reading.tracks, (Tracks{{0, 2, 1}})) << text;
    EXPECT_EQ(reading.note, "") << text;
  }
  for (const char* text :
       {"int[][] a = new int[2][] { new int[] {0, 1}, new[] {0} };", "[0] [1]\n[0]"}) {
    EXPECT_EQ(read(text).tracks, (Tracks{{0, 1}, {0}})) << text;
  }
  EXPECT_THROW(read("[0][1,2]"), Failure);
  EXPECT_THROW(read("0 1 /* 2"), Failure);
}

TEST(TrackReader, PassesOverAColumnThatCountsUp) {
  for (const char* text : {"step,lane\n0,0\n1,2\n2,1\n", "\"No\";\"x\"\r\n1;0\r\n2;2\r\n3;1",
                           "t\tm\n0\t0\n1\t2\n2\t1\n", "lane,step\n0,0\n2,1\n1,2",
                           "```\ni,lane\n0.0,0\n1.0,2\n2.0,1\n```", "at lane\n0 0\n1  2\n2 1\n"}) {
    const Reading reading = read(text);
    EXPECT_EQ(reading.tracks, (Tracks{{0, 2, 1}})) << text;
    EXPECT_EQ(reading.note, "") << text;
  }
  EXPECT_THAT(refusal_of("a,b\n0,0\n1,2\n2,1"), HasSubstr("'a' counts up"));
  EXPECT_EQ(read("a,b\n0,0\n1,2\n2,1\n3,0\n4,0").tracks, (Tracks{{0, 2, 1, 0, 0}}));
  for (const char* text : {"row,lane\n0,0\n1,2\n2,1\n", "   lane\n0     0\n1     2\n2     1\n"}) {
    const Reading reading = read(text);
    EXPECT_EQ(reading.tracks, (Tracks{{0, 2, 1}})) << text;
    EXPECT_EQ(reading.note, "") << text;
  }
  EXPECT_EQ(read("p0,p1\n0,2\n1,0\n", 3, TrackLines::track_per_line).tracks,
            (Tracks{{0, 2}, {1, 0}}));
  EXPECT_THROW(read("i,lane\n0,\n1,\n2,1"), Failure);
  EXPECT_THROW(read("lane,i\n0,0\n,1\n2,2"), Failure);
  EXPECT_EQ(read("My track\n0 2\n").tracks, (Tracks{{0, 2}}));
  EXPECT_THAT(refusal_of("0,0\n1,2\n2,1\n"), HasSubstr("if the first column is an index"));
}

TEST(TrackReader, NoPointsVanishInATitle) {
  EXPECT_THAT(refusal_of("O 1\n0 2"), HasSubstr("line 1"));
  EXPECT_THAT(refusal_of("Track one is 0 1\n0 2"), HasSubstr("line 1"));
  EXPECT_THAT(refusal_of("NA\n0\n1"), HasSubstr("line 1"));
  EXPECT_THROW(read("NA 0\n0 1"), Failure);
}

}  // namespace
}  // namespace lowroad

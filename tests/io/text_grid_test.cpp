#include <gmock/gmock.h>

#include <random>

#include "reading.hpp"

namespace lowroad {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

void expect_all(std::initializer_list<std::string> files, const std::string& costs) {
  for (const std::string& file : files) EXPECT_EQ(reading_of(file), costs) << escaped(file);
}

void expect_start(const std::string& file, const std::string& start, const std::string& part) {
  EXPECT_THAT(reading_of(file), AllOf(StartsWith(start), HasSubstr(part))) << escaped(file);
}

TEST(TextGrid, SeparatorsPaddingAndQuotesChangeNothing) {
  expect_all(
      {"7 8 3\n4 5 6", "07,08,03\n04,05,06\n", "7;8;3;\n4;5;6;\n;;;\n", "7\t8\t3\t\n4\t5\t6\n",
       "  7   8 3 \n\n 4 5  6\t\n", "\t7 8 3\n\t4 5 6\n", "\t7\t8\t3\n\t4\t5\t6\n",
       "7, 8, 3,\n4, 5, 6,\n", "7,\t8,\t3\n4,\t5,\t6\n", "\"7\",\"8\",\"3\"\n'4','5','6'\n",
       "\"7 8 3\"\n\"4 5 6\"\n", "\"7,8,3\"\n\"4,5,6\"\n", "783\n456\n", " 783 \n 456\t\n",
       "7.0e+00 +8 3.\n4 5 6\n", "7 8 3,\n4 5 6,\n", "```csv\n7,8,3\n4,5,6\n```\n"},
      "7 8 3/4 5 6");
}

// A literal is split where a digit follows an escape.
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
TEST(TextGrid, EncodingsAndLineEndsChangeNothing) {
  expect_all({"7 8\r4 5\r", "7 8\r\n4 5\r\n\x1a", "7 8\r\r\n4 5", "\uFEFF7 8\n\uFEFF4 5",
              "7\u00A08\n4\xA0"
              "5",
              "\xFF\xFE"
              "7\0 \0"
              "8\0\n\0"
              "4\0 \0"
              "5\0"s,
              "\0"
              "7\0 \0"
              "8\0\n\0"
              "4\0 \0"
              "5"s,
              "\xFF\xFE\0\0"
              "7\0\0\0"
              "8\0\0\0\n\0\0\0"
              "4\0\0\0"
              "5\0\0\0"s},
             "7 8/4 5");
}
// NOLINTEND(bugprone-suspicious-missing-comma)

TEST(TextGrid, HeadingsChangeNothing) {
  expect_all({"Level 3 of the crypt\n7 8 3\n4 5 6",
              "Dungeon\n783\n456",
              "Level 3\n783\n456",
              "# made by hand, 2024\n7 8 3\n# seed is 42\n4 5 6 # last row\n",
              "#comment\n783\n456",
              "Costs, in euros\n7;8;3\n4;5;6",
              "sep=;\n7;8;3\n4;5;6",
              "a,b,c\n7,8,3\n4,5,6",
              "X1,X2,X3\n7,8,3\n4,5,6",
              "X,Y,Z\n7,8,3\n4,5,6",
              "col 1\tcol 2\tcol 3\n7\t8\t3\n4\t5\t6",
              "Survey 2024,,\n,,\na,b,c\n7,8,3\n4,5,6",
              "2 3\n7 8 3\n4 5 6",
              "3 2\n783\n456",
              "#\n# Crypt\n#\n783\n456",
              "#\n# Crypt\n#\n7 8 3\n4 5 6",
              "2x3\n7 8 3\n4 5 6",
              "Crypt\n2 3\n7,8,3\n4,5,6",
              "[Level 3]\n7 8 3\n4 5 6",
              "Größe\n7 8 3\n4 5 6"},
             "7 8 3/4 5 6");
}

TEST(TextGrid, IndexColumnsOfPandasAndRAreDropped) {
  expect_all(
      {",0,1,2\n0,7,8,3\n1,4,5,6\n", "\t0\t1\t2\n0\t7\t8\t3\n1\t4\t5\t6\n",
       ",a,b,c\nnorth,7,8,3\nsouth,4,5,6", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",7,8,3\n\"2\",4,5,6\n",
       "\"V1\" \"V2\" \"V3\"\n\"1\" 7 8 3\n\"2\" 4 5 6\n", "   0  1  2\n0  7  8  3\n1  4  5  6\n",
       "Unnamed: 0,0,1,2\n0,7,8,3\n1,4,5,6\n"},
      "7 8 3/4 5 6");
  expect_all({"id,a,b,c\n1,7,8,3\n2,4,5,6", "Index a b c\n17 7 8 3\n3 4 5 6",
              "row;a;b;c\n0;7;8;3\n1;4;5;6"},
             "7 8 3/4 5 6");
  EXPECT_EQ(reading_of("My level\n1 8 3\n2 5 6"), "1 8 3/2 5 6");
  EXPECT_EQ(reading_of("a,b\n1,8\n2,5\n3,4"), "1 8/2 5/3 4");
  for (const char* text : {"wet dry\n1 8 3\n2 5 6\n3 4 4", "room,a,b\n1,8,3\n2,5,6\n3,4,4"}) {
    expect_start(text, "f: line 1:", "--skip-cols 1");
    EXPECT_EQ(reading_of(text, {.skip_cols = 1}), "8 3/5 6/4 4");
    EXPECT_EQ(reading_of(text, {.skip_rows = 1}), "1 8 3/2 5 6/3 4 4");
  }
  expect_start("a,b,id\n8,3,1\n5,6,2\n4,4,3", "f: line 1:", "'id' numbers the rows");
}

TEST(TextGrid, BracketsAsProgramsPrintThem) {
  expect_all({"[[7,8,3],[4,5,6]]", "[[7 8 3]\n [4 5 6]]",
              "array([[7, 8,\n  3],\n [4, 5, 6]], dtype=uint8)",
              "grid = np.array([\n[7., 8., 3.],  # top row\n[4., 5., 6.],\n])",
              "[7, 8, 3]\n[4, 5, 6]", "((7, 8, 3), (4, 5, 6))", "{{7, 8, 3}, {4, 5, 6}};",
              "[7 8 3; 4 5 6]", "A title\n[\n [\n  7,\n  8,\n  3\n ],\n [\"4\", 5, 6]\n]"},
             "7 8 3/4 5 6");
  EXPECT_EQ(reading_of("[[1, null], [Infinity, 0.5]]"), "1 #/# 0.5");
  expect_start("[[[1]]]", "f: line 1:", "2 dimensions");
  expect_start("[[1, 2],\n[3]]", "f: line 2:", "1 cell");
  expect_start("[[1, 2], [3, 4]", "f: line 1:", "closed");
  expect_start("[[1,, 2]]", "f: line 1:", "empty");
  expect_start("[[1, 2], 3]", "f: line 1:", "outside");
  expect_start("[[1, 2]]\n[[3, 4]]", "f: line 2:", "second grid");
  expect_start("array([[1, ..., 2]])", "f: line 1:", "left out");
}

TEST(TextGrid, WallsAndDecimalCommas) {
  expect_all({"# 1.5\nX 2", "nan;1,5\ninf;2", "NA\t1,5\nInf\t2", "#,\"1,5\"\n#,2"}, "# 1.5/# 2");
  EXPECT_EQ(reading_of("# # #\n# 1 #\n# nan inf"), "# # #/# 1 #/# # #");
  EXPECT_EQ(reading_of("1,5 2,5", {.separator = ' '}), "1.5 2.5");
  EXPECT_EQ(reading_of("1|2\n3|4", {.separator = '|'}), "1 2/3 4");
}

TEST(TextGrid, PackedRows) {
  expect_start("0070\n1050", "0 70/10 50 | ", "--digits 1");
  EXPECT_EQ(reading_of("0070\n1050", {.digits = 1}), "0 0 7 0/1 0 5 0");
  EXPECT_EQ(reading_of("2 4\n0070\n1050"), "0 0 7 0/1 0 5 0");
  EXPECT_EQ(reading_of("007###\n100050", {.digits = 3}), "7 #/100 50");
  EXPECT_EQ(reading_of("12\n345", {.separator = ','}), "12/345");
  EXPECT_EQ(reading_of("x\n1.25\n20"), "1.25/20");
  EXPECT_EQ(reading_of("cost\n1.5\n20\nnan\n2.5e-1"), "1.5/20/#/0.25");
  EXPECT_EQ(reading_of("#####\n#E#S#\n#.5X#\n#####"), "# # # # #/# 1 # 1 #/# 1 5 # #/# # # # #");
  EXPECT_EQ(reading_of("S . #\n. 5 E"), "1 1 #/1 5 1");
  EXPECT_THAT(reading_of("123\n456", {.digits = 2}), HasSubstr("line 1: 3 characters"));
}

TEST(TextGrid, LegendsAndWallsApplyToMaps) {
  const ReadOptions options{.walls = {{0, 0}},
                            .table = {"t", {{5, 50}}, {{' ', 2}, {U'█', infinity}, {'a', 0}}}};
  EXPECT_EQ(reading_of("█ a0\n 57S", options), "# 2 0 #/2 50 7 1");
  EXPECT_EQ(reading_of("####\n#  #\n    ", options), "# # # #/# 2 2 #/2 2 2 2");
  EXPECT_EQ(reading_of("aa\naa", options), "0 0/0 0");
}

TEST(TextGrid, LongRowsOfAMapReadAsEachCharacterAlone) {
  const ReadOptions options{
      .table = {"t", {{5, 70'000}}, {{'~', 2.5}, {'a', 300}, {U'█', infinity}}}};
  const std::vector<std::pair<std::string, std::string>> cells{
      {".", "1"},     {"#", "#"}, {"0", "0"}, {"a", "300"},
      {"5", "70000"}, {"S", "1"}, {"█", "#"}, {"~", "2.5"}};
  std::mt19937 random(1);
  for (std::size_t kinds = 2; kinds <= cells.size(); ++kinds) {
    std::string file = ".";
    std::string expected = "1";
    for (int cell = 1; cell < 3000; ++cell) {
      const auto& [character, cost] = cells[random() % (cell < 1500 ? 2 : kinds)];
      file += character;
      expected += ' ' + cost;
    }
    EXPECT_EQ(reading_of(file, options), expected) << kinds;
  }
}

TEST(TextGrid, TwoReadingsAreRefused) {
  expect_start("0,1,2\n4,5,6", "f: line 1:", "--skip-rows 1");
  expect_start("Title\n\n0,1\n4,5", "f: line 3:", "--skip-rows 2");
  EXPECT_EQ(reading_of("Title\n\n0,1\n4,5", {.skip_rows = 2}), "4 5");
  expect_start("1,2,3\n5,9,1\n2,9,3\n1,1,1", "f: line 1:", "--skip-rows 1");
  expect_start("Room,A\n101,1\n102,3\n103,1", "f: line 1:", "--skip-cols 1");
  expect_start("lon,lat,cost\n5,15,1\n15,15,2", "f: ", "--input-format xyz");
  expect_start("2 2\n1 2\n3 4", "f: line 1:", "--skip-rows 1");
  expect_start("1234,\n5678,", "f: ", "--digits 1");
  expect_start("1.5\n2.5", "f: ", "--digits 1");
  expect_start("lava 3\n1 2\n3 4", "f: line 1:", "--skip-rows 1");
  expect_start("1,250;3\n4;5", "f: line 1:", "--decimal");
  expect_start("1.250;3\n4;5", "f: line 1:", "--decimal");
  expect_start(",10,20\n0.5,1,2\n1.5,3,4", "f: line 1:", "--skip-cols 1");
}

TEST(TextGrid, OneReadingIsNotRefused) {
  expect_start("12,\n34,", "12/34 | ", "--digits");
  expect_start("2\n7,8,3\n4,5,6", "7 8 3/4 5 6 | ", "number of rows");
  expect_start("Level 3\n1 2\n3 4", "1 2/3 4 | ", "title");
  expect_start("Crypt\n12345\n54321", "1 2 3 4 5/5 4 3 2 1 | ", "title");
  expect_start("# drawn on 3\n1 2 3 4\n4 3 2 1", "1 2 3 4/4 3 2 1 | ", "comment");
  EXPECT_EQ(reading_of("0 1\n5 5"), "0 1/5 5");
  EXPECT_EQ(reading_of("0,1,2\n3,4,5"), "0 1 2/3 4 5");
  EXPECT_EQ(reading_of("cost\n1.5\n2.5"), "1.5/2.5");
  EXPECT_EQ(reading_of("[[1, 2, 3, 4, 5, 6, 7, 8, 9]]"), "1 2 3 4 5 6 7 8 9");
  EXPECT_EQ(reading_of("1 9\n1 2 3 4 5 6 7 8 9"), "1 2 3 4 5 6 7 8 9");
  EXPECT_EQ(reading_of("1.250;2,5"), "1250 2.5");
  EXPECT_EQ(reading_of("1,250\t7\n0.5\t1.250\n2,000,001\t3.5"), "1250 7/0.5 1.25/2000001 3.5");
}

TEST(TextGrid, SpacesOutsideAMazeAreNoFloor) {
  const ReadOptions options{.table = {"t", {}, {{' ', 2}, {U'█', infinity}}}};
  EXPECT_EQ(reading_of("███\n█ █  \n█  \n███", options), "# # #/# 2 #/# 2 2/# # #");
}

TEST(TextGrid, AFaultyRowIsNeverDropped) {
  expect_start("1 2 3\n4 5\n6 7 8", "f: line 2:", "2 cells");
  expect_start("1 2 3 4\n4 5 6\n6 7 8", "f: line 2:", "(line 1) has 4");
  expect_start("1 2\n4 5 6\n6 7 8", "f: line 2:", "line 1, '1 2', is neither");
  expect_start("1 2\n3", "f: line 2:", "1 cell");
  expect_start("1 2\n3 4\n#", "f: line 3:", "1 cell");
  expect_start("12345\n678\n123", "f: line 2:", "--separator");
  expect_start("1O 20\n30 40", "f: line 1:", "'1O'");
  expect_start("1 two\n3 4", "f: line 1:", "'two'");
  expect_start("abc 2 3\n4 5 6", "f: line 1:", "'abc'");
  expect_start("abc,2\n4,5", "f: line 1:", "'abc'");
  expect_start("1 2\n3 4\nthe end", "f: line 3:", "'the'");
  expect_start("1 2\n. 4", "f: line 2:", "'.'");
  expect_start(",7,30,4\n5,1,8,9\n3,2,1,6", "f: line 1:", "empty");
  expect_start("a,b,c\n,2,3\n4,5,6\n7,8,9", "f: line 2:", "empty");
  expect_start("1\t\t3\n4\t5\t6", "f: line 1:", "empty");
  expect_start("1,2,3\n4 5,6", "f: line 2:", "'4 5'");
  expect_start("1\t2\n#DIV/0!\t4\n5\t6", "f: line 2:", "#DIV/0!");
  expect_start("S~~E\n....", "f: line 1:", "--costs");
  expect_start("SWWE\n....", "f: line 1:", "'W'");
  expect_start("#####\n#S E#\n#####", "f: line 2:", "' '");
  expect_start("1 1e999", "f: line 1:", "range");
  expect_start("a,b,c\n#DIV/0!,9,1\n2,9,3", "f: line 2:", "#DIV/0!");
  expect_start("\"1,250\",2", "f: line 1:", "thousands");
  expect_start(" \n,,\n# only words\n", "f: ", "empty");
}

TEST(TextGrid, WholeNumbersOfEveryLengthReadExactly) {
  std::mt19937_64 random(1);
  for (const std::string separator : {" ", ",", "\t", "; ", "   "}) {
    std::string file;
    std::string expected;
    for (int cell = 0; cell < 3000; ++cell) {
      const std::uint64_t size =
          random() >> (cell < 1500 ? 32 + random() % 32 : 11 + random() % 53);
      std::string number = std::to_string(size);
      if (cell >= 300 && size > 0 && random() % 4 == 0) number.insert(0, 1, '-');
      if (cell >= 600 && random() % 8 == 0) number = '#';
      file += number + (cell % 30 == 29 ? "\n" : separator);
      expected += (cell == 0 ? "" : cell % 30 == 0 ? "/" : " ") + number;
    }
    EXPECT_EQ(reading_of(file), expected);
  }
}

TEST(TextGrid, ARaggedGridIsNotBlamedOnItsSeparator) {
  expect_start("1 1 1\n1\n1", "f: line 2:", "has 3");
  expect_start("10\n10\n10;10\n10", "f: line 3:", "2 cells");
  expect_start("S\n. .\nE", "f: line 2:", "2 cells");
  expect_start("123\n456\n123\n7 89", "f: line 4:", "' '");
}

TEST(TextGrid, ALineThatCouldBeARowIsNotPassedOverInSilence) {
  expect_start("7 8 3\n# wall 90\n4 5 6", "f: line 2:", "comment");
  expect_start("7,8,3\n#wall ,9,9\n4,5,6", "f: line 2:", "comment");
  expect_start("S....\n# TT.\n....E", "f: line 2:", "comment");
  expect_start("TT S\n...E", "f: line 1:", "--skip-rows 1");
  expect_start("top 1 2\n[7, 8]", "f: line 1:", "--skip-rows");
  expect_start("top 1 2\n[[7, 8]]", "7 8 | line 1", "title");
}

TEST(TextGrid, InitialisersInJavaAndCSharp) {
  expect_all(
      {"int[][] rooms = {\n  {7, 8, 3},\n  {4, 5, 6}\n};",
       "private static final int ROOMS[][] =\n{{7, 8, 3}, {4, 5, 6}};",
       "    int[][] g = new int[][] {{7, 8, 3}, {4, 5, 6}};",
       "int[,] g = new int[2, 3]\n{\n{ 7, 8, 3 },\n{ 4, 5, 6 },\n};",
       "var g = new[,] { { 7, 8, 3 }, { 4, 5, 6 } };",
       "int[][] g = new int[2][] { new int[] { 7, 8, 3 }, new[] { 4, 5, 6 } };",
       "int[][] g = { new int[] { 7, 8, 3 },\n new int[3] { 4, 5, 6 } };",
       "int[][] g = [[7, 8, 3], [4, 5, 6]];",
       "var g = new List<List<int>> { new List<int>() { 7, 8, 3 }, new List<int> { 4, 5, 6 } };",
       "List<List<Integer>> g = List.of(List.of(7, 8, 3), Arrays.asList(4, 5, 6));",
       "solve(new int[][]{{7, 8, 3}, {4, 5, 6}});", "float[,] g = {{7f, 8.0F, 3d}, {4L, 5m, 6u}};",
       "std::vector<std::vector<int>> g{{7, 8, 3}, {4, 5, 6}};",
       "/*\n * x = [1]\n */\nint[][] g = { // rooms\n{7, /* 9, */ 8, 3},// {1}\n{4, 5, 6}}; // end",
       "A new map\n7 8 3\n4 5 6"},
      "7 8 3/4 5 6");
  expect_all({"double[][] g = {{1, Double.POSITIVE_INFINITY}, {double.NaN, 1}};",
              "char[][] g = {{'1', '#'}, {'#', 'E'}};", "string[] g = {\n\"S#\",\n\"#E\"\n};"},
             "1 #/# 1");
  expect_start("int g[2][2] = {1, 2, 3, 4};", "f: line 1:", "--shape");
  expect_start("int[][] g = {{1, Integer.MAX_VALUE}};", "f: line 1:", "MAX_VALUE");
}

TEST(TextGrid, CellsInTheirOwnBrackets) {
  expect_all({"[7][8][3]\n[4][5][6]", "Level one\n[ 7] [ 8] [ 3]\n[ 4] [ 5] [ 6]\n",
              "(7),(8),(3)\n(4),(5),(6)", "[Level 3]\n{7}{8}{3}\n{4}{5}{6}"},
             "7 8 3/4 5 6");
  EXPECT_EQ(reading_of("[S][#]\n[.][E]"), "1 #/1 1");
  expect_all({"[7]\n[8]", "[[7],[8]]", "[\n[7],[8]\n]", "rooms = [\n[7],[8]\n]"}, "7/8");
  expect_start("[7][ ][3]\n[4][5][6]\n[4][5][6]", "f: line 1:", "empty");
  expect_start("[7][8][3]\n[4][ ][6]", "f: line 2:", "brackets of its own");
  expect_start("[7][8][3]\n[4][5]", "f: line 2:", "2 cells");
}

TEST(TextGrid, AShapeFoldsAFlatList) {
  const ReadOptions options{.shape = Shape{2, 3}};
  for (const char* list :
       {"7 8 3 4 5 6", "7\n8\n3\n4\n5\n6", "cost\n7\n8\n3\n4\n5\n6", "7,8,3,4\n5,6", "7 8\n3 4 5 6",
        "783456", "070803040506", "2 3\n783456", "2 3\n7 8 3 4 5 6", "3 2 7 8 3 4 5 6",
        "2x3\n7 8 3 4 5 6", "[7, 8, 3,\n 4, 5, 6]", "[7 8 3 4\n 5 6]", "7 8 3\n4 5 6",
        ",a\n0,7\n1,8\n2,3\n3,4\n4,5\n5,6"}) {
    EXPECT_EQ(reading_of(list, options), "7 8 3/4 5 6") << list;
  }
  EXPECT_EQ(reading_of("2\n10\n200\n3\n4.5", {.shape = Shape{2, 2}}), "10 200/3 4.5");
  EXPECT_THAT(reading_of("9 7 8 3 4 5 6", options), HasSubstr("6 values, but there are 7"));
}

}  // namespace
}  // namespace lowroad

// Cost tables, queries and answers.

#include <gmock/gmock.h>

#include <random>

#include "io/tables/readers.hpp"
#include "reading.hpp"

namespace lowroad {
namespace {

using testing::HasSubstr;

std::string with_table(const std::string& grid, const std::string& table,
                       std::vector<ValueRange> walls = {}) {
  return or_failure([&] {
    Input input("t", table);
    std::string notes;
    const CostTable costs =
        read_cost_table(input, {as_flag, [&](const std::string& note) { notes += " | " + note; }});
    return reading_of(grid, {.walls = std::move(walls), .table = costs}) + notes;
  });
}

std::string queries_in(const std::string& text) {
  return or_failure([&] {
    const std::uint8_t cost = 1;
    Input input("q", text);
    std::string ends;
    const Caller caller{as_flag, [&](const std::string& note) { ends += note + " | "; }};
    for (const Query query :
         read_queries(input, {&cost, CostType::u8, 4, 5, 0, 0}, caller).queries) {
      ends += to_text(query.start) + to_text(query.goal);
    }
    return ends;
  });
}

std::string answer_in(const std::string& text) {
  return or_failure([&] {
    Input input("a", text);
    const Answer answer = read_answer(input);
    std::string cells;
    for (const Cell cell : answer.cells) cells += to_text(cell);
    return cells + to_text(answer.total);
  });
}

TEST(CostTable, ReadsTheUsualForms) {
  for (const char* table :
       {"11,1.5\n42,wall", "class,cost\n11,1.5,Water; deep\n42,missing,Town",
        "11\t1,5\tOpen, wet\n42\tinf", "Costs for 2016\n# by class\n11 1.5 open water\n42 WALL",
        "11 = 1.5\n42: #", "11.0;1,5;\n42;nan;\n;;", "label,cost,class\nWater,1.5,11\nTown,wall,42",
        ",class,cost\n0,11,1.5\n1,42,inf", "class,area,cost\n11,7,1.5\n42,9,wall"}) {
    EXPECT_EQ(with_table("11 42\n42 11", table), "1.5 #/# 1.5") << table;
  }
}

TEST(CostTable, TakesAnyCharacter) {
  EXPECT_EQ(with_table("S~# \n,;\"é", "~,2\n#,3\n\" \",4\n\",\",5\n;,6\n\"\"\"\",7\né,8"),
            "1 2 3 4/5 6 7 8");
}

TEST(CostTable, ComesAfterTheWalls) {
  EXPECT_EQ(with_table("11 42 95", "11,95\n42,1", {{42, 95}}), "95 # #");
  EXPECT_THAT(with_table("11 95", "11,1"), HasSubstr("95 at (0,1) is not in t"));
}

TEST(CostTable, RefusesDoubtfulLines) {
  EXPECT_THAT(with_table("1 1", "1,2\n1,3"), HasSubstr("t: line 2: '1' already"));
  EXPECT_THAT(with_table("1 1", "1,-2"), HasSubstr("negative"));
  EXPECT_THAT(with_table("1 1", "1,5,20"), HasSubstr("more than one number"));
  EXPECT_THAT(with_table("1 1", "1,2\n3,wal"), HasSubstr("t: line 2"));
  EXPECT_THAT(with_table("1 1", "n/a,2\n1,2"), HasSubstr("t: line 1"));
  EXPECT_THAT(with_table("1 1", "class,cost\n"), HasSubstr("empty"));
}

TEST(Queries, ReadTheUsualForms) {
  for (const char* text :
       {"0,1,2,3", "0 1 2 3\r\n\r\n", "a;b;c;d\n0.0;1;2;3;",
        "# from_row from_col to_row to_col\n0 1 2 3",
        "id,To Row,to_col,from_row,from_col\nx,2,3,0,1", ",r0,c0,r1,c1\n7,0,1,2,3",
        "version 1\n0\tmy maps/a.map\t5\t4\t1\t0\t3\t2\t2.8"}) {
    EXPECT_EQ(queries_in(text), "(0,1)(2,3)") << text;
  }
}

TEST(Queries, NameTheLineOfAFault) {
  for (const char* bad : {"0,1,2", "0,1,2,3,4", "0,1,2,5", "-1,1,2,3", "0,,2,3", "0,1.5,2,3",
                          "a,b,c,d", "#REF!,1,2,3"}) {
    EXPECT_THAT(queries_in(std::string("0,0,0,0\n") + bad), HasSubstr("q: line 2")) << bad;
  }
  EXPECT_THAT(queries_in("O,1,2,3\n0,0,0,0"), HasSubstr("q: line 1"));
  EXPECT_THAT(queries_in("x1,y1,x2,y2\n0,0,0,0"), HasSubstr("not x and y"));
  EXPECT_THAT(queries_in("version 1\n0 a.map 9 9 0 0 1 1 2"), HasSubstr("9 wide"));
}

TEST(Answers, ReadWithAnySpacing) {
  for (const char* text :
       {"(0,0) (1,0)\nTotal danger = 3", "(0, 0)\r\n(1, 0)\r\ntotal danger: 3.0\r\n",
        "[(0,0), (1,0)] Total danger=3", "(0,0) -> (1,0)\n\nTotal = 3"}) {
    EXPECT_EQ(answer_in(text), "(0,0)(1,0)3") << text;
  }
  EXPECT_THAT(answer_in("(0,0) (1,0)"), HasSubstr("no line"));
  EXPECT_THAT(answer_in("(0,0) (1;0)\nTotal danger = 3"), HasSubstr("line 1"));
  EXPECT_THAT(answer_in("(0,0)\nTotal danger = 3\nTotal danger = 4"), HasSubstr("line 3"));
  EXPECT_THAT(answer_in("(0,0)\nTotal danger = 3\n(0,1)"), HasSubstr("line 3"));
}

TEST(CostTable, TakesCommentsAndLabelsOfSeveralLines) {
  for (const char* table :
       {"11,1.5 # water\n42,wall # 2 towns", "11 1.5 # 2024\n42 # # town",
        "11 = 1.5 // wet\n// dry\n42: #", "11,1.5#wet\n42,#,Route #1",
        "label,class,cost # in minutes\n\"Route #1\",11,1.5 # wet\nTown,42,wall",
        "class,cost,label\n11,1.5,\"Open\r\n\r\n\"\"deep\"\" water\"\n42,wall,6\" pipe",
        "label;class;cost\n\"Open\nwater\";11;1,5\n\"Big\ntown\";42;wall",
        "11,1.5,\"Open\n42,wall,\"Town\""}) {
    EXPECT_EQ(with_table("11 42\n42 11", table), "1.5 #/# 1.5") << table;
  }
  EXPECT_THAT(with_table("11 11", "11,1,\"\n42,2,\"\n"),
              HasSubstr("line 2, '42,2,\"', was read as part"));
  EXPECT_THAT(with_table("11 11", "11,1,\"a\nb\"\n42,x"), HasSubstr("t: line 3"));
}

// The costs are those that GRASS 8.2 gives, with -d for r.recode.
TEST(CostTable, TakesTheRulesOfGrass) {
  for (const char* grid : {"1 2 3 4 5 6 7 8", "12345678"}) {
    EXPECT_EQ(with_table(grid, "1 thru 5 = 1\n3 thru 7 = 2\n* = 9"), "1 1 2 2 2 2 2 9");
    EXPECT_EQ(with_table(grid, "2 = 7\n1 3 5 thru 6 = 1 poor\n2 4 = NULL\n3 = 4\n* = *\nend"),
              "1 # 4 # 1 1 7 8");
    EXPECT_EQ(with_table(grid, "3:6:20\n*:3:10\n6:*:30"), "10 10 20 20 20 20 30 30");
    EXPECT_EQ(with_table(grid, "*:3:10\n3:6:20\n6:9:30"), "10 10 20 20 20 30 30 30");
    EXPECT_EQ(with_table(grid, "*:3:2\n3:*:9"), "2 2 2 9 9 9 9 9");
    EXPECT_EQ(with_table(grid, "1:9:1\n4:5:2\n9:7:0.5:7"), "1 1 1 2 2 1 7 3.75");
  }
  EXPECT_THAT(with_table("1 3.5", "1 thru 3 = 1\n4 thru 9 = 2"),
              HasSubstr("3.5 at (0,1) is not in t"));
  EXPECT_THAT(with_table("1 1", "1 = 1\nend\n2 = 2"), HasSubstr("line 3"));
  EXPECT_THAT(with_table("1 1", "1 thru 3 = -1"), HasSubstr("negative"));
  EXPECT_THAT(with_table("S*5E", "* = 3\n~ = 2\n1 = 1"), testing::StartsWith("1 3 5 1 | "));
}

TEST(CostTable, APlainRangeEndsAtItsHighValue) {
  for (const char* table :
       {"0..2,10\n2..4,20", "2-4 20\n0-2 10", "..2 = 10\n2.. = 20", "0 2 : 10\n2 4 : 20",
        "from,to,cost\n0,2,10\n2,4,20", "Min;Max;Value\n0;2;10\n2;4,5;20", "0..4,20\n0,10\n2,10"}) {
    EXPECT_EQ(with_table("0 2 2.5 4", table), "10 10 20 20") << table;
  }
  EXPECT_THAT(with_table("1 1", "0..3,1\n2..4,2"),
              HasSubstr("line 2: its range overlaps the one on line 1"));
  EXPECT_THAT(with_table("1 1", "3..0,1"), HasSubstr("from low to high"));
}

TEST(CostTable, RangesAgreeWithTheLastThatHolds) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<CostRange> ranges;
    for (int index = 0; index < 6; ++index) {
      const auto low = static_cast<double>(random() % 10);
      ranges.push_back({low, low + static_cast<double>(random() % 5), 1.0 * index, 1.0 * index});
    }
    const CostRanges found(ranges);
    for (int half = -1; half < 30; ++half) {
      std::optional<double> expected;
      for (const CostRange& range : ranges) {
        if (range.low <= half / 2.0 && half / 2.0 <= range.high) expected = range.low_cost;
      }
      ASSERT_EQ(found.cost_of(half / 2.0), expected) << trial;
    }
  }
  const std::vector<CostRange> tenths{{0, 0.1, 5, 5}};
  EXPECT_EQ(CostRanges(tenths, true).cost_of(0.1F), 5);
  EXPECT_EQ(CostRanges(tenths).cost_of(0.1 + 2e-17, 1e-16), 5);
}

TEST(Queries, NoRowIsTakenForAHeading) {
  const std::string header = "a,b,c,d,e,from_row,from_col,to_row,to_col\n";
  EXPECT_EQ(queries_in(header + "on,foot,by,\"the\nold\",road,0,1,2,3"), "(0,1)(2,3)");
  EXPECT_THAT(queries_in(header + "#1,b,c,d,e,0,1,2,3"), HasSubstr("line 2"));
  EXPECT_THAT(queries_in("O,O,l,1\n0,0,0,0"), HasSubstr("q: line 1"));
}

}  // namespace
}  // namespace lowroad

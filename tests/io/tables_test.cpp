// Cost tables, queries and answers.

#include <gmock/gmock.h>

#include "io/tables/readers.hpp"
#include "reading.hpp"

namespace lowroad {
namespace {

using testing::HasSubstr;

std::string with_table(const std::string& grid, const std::string& table,
                       std::vector<ValueRange> walls = {}) {
  return or_failure([&] {
    Input input("t", table);
    return reading_of(grid, {.walls = std::move(walls), .table = read_cost_table(input)});
  });
}

std::string queries_in(const std::string& text) {
  return or_failure([&] {
    const std::uint8_t cost = 1;
    Input input("q", text);
    std::string ends;
    for (const Query query : read_queries(input, {&cost, CostType::u8, 4, 5, 0, 0}).queries) {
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

}  // namespace
}  // namespace lowroad

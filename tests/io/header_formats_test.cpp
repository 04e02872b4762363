#include <gmock/gmock.h>

#include "io/grid/netcdf_size.hpp"
#include "reading.hpp"

namespace lowroad {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

const std::string origin = "xllcorner 0\nyllcorner 0\ncellsize 1\n";

std::string npy(const std::string& type, const std::string& shape, const std::string& cells) {
  const std::string header =
      "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + "}\n";
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + cells;
}

TEST(EsriAscii, TakesAnyCaseOrderAndWrapping) {
  const std::string file =
      "NROWS 2\r\nDY 5\nnodata_VALUE -1\nYLLCENTER 2,5\nncols\t3\nxllcenter 11\ndx 2\n1,5 -1\n3 4 "
      "null\n6\n";
  EXPECT_EQ(reading_of(file), "1.5 # 3/4 # 6");
  Input input("f", file);
  const Georeference place = read_grid(input).georeference.value();
  EXPECT_THAT(place.transform, testing::ElementsAre(10, 2, 0, 10, 0, -5));
}

TEST(EsriAscii, MatchesNodataAmongWholeNumbersAndAtTheEndOfFloat) {
  EXPECT_EQ(reading_of("ncols 2\nnrows 1\n" + origin + "NODATA_value 255\n255 3"), "# 3");
  EXPECT_EQ(reading_of("ncols 2\nnrows 1\n" + origin +
                       "NODATA_value -3.4028234663852886e+38\n-3.402823e+38 3"),
            "# 3");
}

TEST(EsriAscii, RefusesAHeaderThatDoesNotFit) {
  EXPECT_THAT(reading_of("ncols 2\nnrows 2\n" + origin + "1 2 3\n"), HasSubstr("holds 3"));
  EXPECT_THAT(reading_of("ncols 2\nnrows 1\n" + origin + "1 2\n3"),
              HasSubstr("line 7: there are more"));
  EXPECT_THAT(reading_of("ncols 999999\nnrows 999999\n" + origin + "1"), HasSubstr("cut short"));
  EXPECT_THAT(reading_of("ncols 1\n" + origin + "1"), HasSubstr("no nrows"));
  EXPECT_THAT(reading_of("ncols 1.5\nnrows 1\n" + origin + "1"), HasSubstr("whole"));
  EXPECT_THAT(reading_of("ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 0\n1"),
              HasSubstr("cell size"));
}

TEST(MovingAiMap, HasItsOwnLegendAndAStatedSize) {
  EXPECT_EQ(reading_of("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n"), "1 1 1 #/# # # 1");
  EXPECT_THAT(reading_of("type octile\nheight 2\nwidth 2\nmap\n..\n"), HasSubstr("height is 2"));
  EXPECT_THAT(reading_of("type octile\nheight 1\nwidth 2\nmap\n...\n"), HasSubstr("line 5"));
}

TEST(Pgm, ReadsBrightness) {
  EXPECT_EQ(reading_of("P2 # words\n2 1\n255\n0 200\n"), "0 200");
  EXPECT_EQ(reading_of("P5 2 1 255\n\n "), "10 32");
  EXPECT_EQ(reading_of("P5 1 1 65535\n\1\2"), "258");
  EXPECT_EQ(reading_of("P3 1 1 255 255 0 0"), "76");
  EXPECT_THAT(reading_of("P2 2 1 15 1 15"), testing::StartsWith("17 255 | "));
  EXPECT_THAT(reading_of("P2 1 1 15 16"), HasSubstr("above"));
  EXPECT_THAT(reading_of("P5 90000 90000 255\nabc"), HasSubstr("cut short"));
  EXPECT_EQ(reading_of("P2 P3\n1 2"), "1 2");
}

TEST(Npy, RefusesWhatIsNotAGrid) {
  EXPECT_EQ(reading_of(npy(">u2", "(1L, 2L)", "\1\2\0\3"s)), "258 3");
  EXPECT_THAT(reading_of(npy("|u1", "(4,)", "1234")), HasSubstr("(4,)"));
  EXPECT_THAT(reading_of(npy("|u1", "(0, 4)", "")), HasSubstr("empty"));
  EXPECT_THAT(reading_of(npy("|u1", "(-1, 4)", "")), HasSubstr("not valid"));
  EXPECT_THAT(reading_of(npy("<c8", "(1, 1)", "12345678")), HasSubstr("not a real number"));
  EXPECT_THAT(reading_of(npy("<f8", "(900000, 900000)", "1")), HasSubstr("cut short"));
  EXPECT_THAT(reading_of(npy("<f8", "(4294967296, 4294967296)", "1")), HasSubstr("too large"));
}

std::string under_nodata(const std::string& nodata, const std::string& cell) {
  return reading_of("ncols 2\nnrows 1\n" + origin + "NODATA_value " + nodata + '\n' + cell + " 3");
}

TEST(EsriAscii, NodataMatchesHoweverItWasRounded) {
  const std::vector<std::pair<std::string, std::string>> twins{
      {"-3.4e+38", "-3.39999995214436e+38"},
      {"-3.4e+38", "-3.4028234663852886e+38"},
      {"1e+20", "100000002004087734272"},
      {"9.96921e+36", "9.969209968386869e36"},
      {"-9999.9", "-9999.900390625"},
      {"-9999.9", "-9999.9004"},
      {"9999999", "1e+07"},
      {"-2147483647", "-2.14748e+09"},
      {"-1.79769313486232e+308", "-1.7976931348623157e308"}};
  for (const auto& [one, other] : twins) {
    EXPECT_EQ(under_nodata(one, other), "# 3") << one;
    EXPECT_EQ(under_nodata(other, one), "# 3") << other;
  }
  EXPECT_EQ(under_nodata("99999999", "100000000"), "# 3");
}

TEST(EsriAscii, ACostNearNodataIsACost) {
  for (const auto& [nodata, cell] : {std::pair{"0", "1e-50"},
                                     {"255.0", "255.00001"},
                                     {"16777216", "16777217"},
                                     {"9999999", "10000000"},
                                     {"1e+20", "1.0001e+20"},
                                     {"0.5", "0.500001"}}) {
    EXPECT_THAT(under_nodata(nodata, cell), testing::Not(HasSubstr("#"))) << cell;
  }
}

TEST(EsriAscii, HasADefaultNodata) {
  EXPECT_EQ(reading_of("ncols 2\nnrows 2\n" + origin + "-9999 3\n-9999.0 3"), "# 3/# 3");
  EXPECT_EQ(under_nodata("0", "-9999"), "-9999 3");
}

TEST(GrassAscii, NullsAreWalls) {
  const std::string header = "north: 1\nsouth: 0\neast: 3\nwest: 0\nrows: 1\ncols: 3\n";
  EXPECT_EQ(reading_of(header + "0 * 0.1"), "0 # 0.1");
  EXPECT_EQ(reading_of(header + "null: -1\n-1 * -1.0"), "# # #");
  EXPECT_EQ(reading_of(header + "type: float\nnull: none\nmultiplier: 2.5\n0 none\n2"), "0 # 5");
  EXPECT_THAT(reading_of(header + "1 one 1"), HasSubstr("line 7: a cell is 'one'"));
  EXPECT_THAT(reading_of(header + "1 1"), HasSubstr("cut short"));
}

TEST(GrassAscii, TakesAnglesAndAnyOrder) {
  Input input(
      "f",
      "COLS:2\r\nrows : 3\r\nwest: 179E\r\neast: 179W\r\nnorth: 0:30N\r\nsouth: 1S\r\n1 1 1 1 1 1");
  const Georeference place = read_grid(input).georeference.value();
  EXPECT_THAT(place.transform, testing::ElementsAre(179, 1, 0, 0.5, 0, -0.5));
  EXPECT_TRUE(place.in_degrees);
}

TEST(Xyz, PlacesRowsInAnyOrderAndWallsTheGaps) {
  const ReadOptions xyz{.format = InputFormat::xyz};
  for (const char* rows :
       {"5 15 0\n15 15 0.1\n25 15 3\n5 5 4\n25 5 6",
        "5;5;4\n5;15;0\n15;5;NA\n15;15;0,1\n25;5;6\n25;15;3",
        "z,lat,lon\n6,0.333,0.667\n0,0.667,0\n4,0.333,0\n3,0.667,0.667\n0.1,0.667,0.333",
        "\"\",\"x\",\"y\",\"layer\"\n\"1\",0,1,0\n\"2\",1,1,0.1\n\"3\",2,1,3\n\"4\",0,0,4\n\"6\",2,"
        "0,6"}) {
    EXPECT_EQ(reading_of(rows, xyz), "0 0.1 3/4 # 6") << rows;
  }
  Input from_south("f", "5 5 1\n15 5 2\n5 25 3\n15 25 4");
  EXPECT_THAT(read_grid(from_south, xyz).georeference.value().transform,
              testing::ElementsAre(0, 10, 0, -5, 0, 20));
  for (const char* rows : {"0 0 1\n0 1 1\n0 0 2\n1 1 1", "0 0 1\n1 0 1\n2.5 0 1",
                           "0 0 1\n1 1 1\n900 900 1", "0 0\n1 1"}) {
    EXPECT_THAT(reading_of(rows, xyz), HasSubstr("even lattice")) << rows;
  }
}

TEST(Xyz, UnderAnotherNameIsRefused) {
  for (const char* rows :
       {"5 15 1\n15 15 2\n5 5 3\n15 5 4", "x,y,cost\n5,15,1\n25,5,2\n15,15,3\n5,5,4"}) {
    EXPECT_THAT(reading_of(rows), HasSubstr("--input-format xyz")) << rows;
  }
  EXPECT_EQ(reading_of("1 1 1\n2 1 1\n1 2 1\n3 2 1"), "1 1 1/2 1 1/1 2 1/3 2 1");
}

TEST(Pgm, TellsTheEndOfItsHeaderFromPixels) {
  for (const char* end :
       {"# by hand\n", " # by hand\n", "\n# by hand\n", "#a\r\n#b\r\n", "#a\n\n", "\r\n", " \n"}) {
    EXPECT_EQ(reading_of("P5\n2 1\n255"s + end + "\1\2"), "1 2") << end;
  }
  EXPECT_EQ(reading_of("P5 2 1 255\n# by hand\n\1\2\n"), "1 2");
  EXPECT_EQ(reading_of("P5 2 1 255\n#\n"), "35 10");
  EXPECT_EQ(reading_of("P5 2 1 255\n \1\n"), "32 1");
  EXPECT_EQ(reading_of("P3\n1 1\n255\n255 0 0\n"), "76");
}

// Two records of a byte variable of 3 cells and of a short one, which are padded to 4 and 8 bytes.
TEST(Netcdf, KnowsWhereItsRecordsEnd) {
  std::string file = "CDF\1";
  const auto put = [&](std::initializer_list<int> words) {
    for (const int word : words) file += "\0\0\0"s + static_cast<char>(word);
  };
  put({2, 10, 2, 1, 't', 0, 1, 'x', 3, 0, 0, 11, 2});
  put({1, 'a', 2, 0, 1, 0, 0, 1, 4, 136});
  put({1, 'b', 2, 0, 1, 0, 0, 3, 8, 140});
  file.resize(140 + 12 + 6);
  EXPECT_NO_THROW(require_whole_netcdf("f", file));
  for (file.pop_back(); file.size() >= 4; file.pop_back()) {
    EXPECT_THROW(require_whole_netcdf("f", file), Failure) << file.size();
  }
}

}  // namespace
}  // namespace lowroad

#include <gmock/gmock.h>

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

}  // namespace
}  // namespace lowroad

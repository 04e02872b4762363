// The quick ways to read and write reals agree with the plain ones.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>
#include <tuple>

#include "io/common/fields.hpp"
#include "io/common/lines.hpp"
#include "io/common/real_lines.hpp"
#include "io/write/number_text.hpp"
#include "platform/files/decimals.hpp"
#include "reading.hpp"

namespace lowroad {
namespace {

double of_any_size(std::mt19937_64& random) {
  const double fraction = static_cast<double>(random() >> 11U) * 0x1p-53;
  return fraction * std::pow(10, static_cast<int>(random() % 32) - 10);
}

// Not every standard library reads reals, and what stands in must draw the same lines.
TEST(Decimals, AreReadAsTheStandardSays) {
  const auto read = [](std::string_view text) {
    double value = -7;
    const auto [end, error] = read_decimal(text.data(), text.data() + text.size(), value);
    return std::tuple(value, end - text.data(), error);
  };
  constexpr std::errc fine{};
  constexpr std::errc beyond = std::errc::result_out_of_range;
  EXPECT_EQ(read("1e309"), std::tuple(-7, 5, beyond));
  EXPECT_EQ(read("-0.01e-400,"), std::tuple(-7, 10, beyond));
  EXPECT_EQ(read("0.0e999"), std::tuple(0, 7, fine));
  EXPECT_EQ(read("-Infinity9"), std::tuple(-infinity, 9, fine));
  EXPECT_EQ(read("2.5e+"), std::tuple(2.5, 3, fine));
  EXPECT_EQ(read("0x10"), std::tuple(0, 1, fine));
  EXPECT_EQ(read("+1"), std::tuple(-7, 0, std::errc::invalid_argument));
  EXPECT_EQ(read("9007199254740993.0000000000000000001"), std::tuple(0x1p53 + 2, 36, fine));
  std::mt19937_64 random(3);
  for (int tries = 0; tries < 20000; ++tries) {
    const auto value = std::bit_cast<double>(random());
    const std::string text = fmt::format("{}", value);
    if (std::isnormal(value)) {
      ASSERT_EQ(read(text), std::tuple(value, std::ssize(text), fine));
    }
  }
}

TEST(RealLines, GiveEveryLinesNumbersOnAnyThreads) {
  std::mt19937_64 random(1);
  std::string text;
  for (int line = 0; line < 4000; ++line) {
    for (int cell = 0; cell < 100; ++cell) {
      const double value = (cell % 9 == 0 ? -1 : 1) * of_any_size(random);
      text += cell % 7 == 0 ? fmt::format("{:.{}e} ", value, random() % 18)
                            : fmt::format("{:.{}f} ", value, random() % 12);
    }
    text += line % 50 == 7 ? "wall\n\n" : std::array{"\n", "\r\n", "\r"}[line % 3];
  }
  for (const int threads : {1, 0}) {
    RealLines quick(text, ' ', threads, std::identity());
    for (Lines lines(text); const auto line = lines.next();) {
      if (line->number % 11 == 0) continue;
      std::vector<double> expected;
      if (!line->text.ends_with("wall")) {
        for (const std::string_view field : fields_of(line->text, ' '))
          expected.push_back(to_number(field).value());
      }
      ASSERT_TRUE(std::ranges::equal(quick.parse(line->text), expected)) << line->number;
    }
  }
}

TEST(RealLines, LeaveAnythingOddToTheFullReader) {
  for (const std::string_view line :
       {"1.5,,2", "1.5.2", "1e", "1e999", "nan(1)", "1.5 2", "+1", "."})
    EXPECT_TRUE(RealLines(line, ',', 1, std::identity()).parse(line).empty()) << line;
}

TEST(RealLines, KeepNodataWhetherOrNotItIsRounded) {
  EXPECT_EQ(
      reading_of("ncols 2\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
                 "NODATA_value -3.40282e+38\n0.1 -3.40282e+38\n-3.4028235e38 2.5\nnan -0.0\n"),
      "0.1 #/# 2.5/# 0");
}

TEST(NumberText, SpellsANumberAsMessagesDo) {
  std::mt19937_64 random(2);
  std::vector<double> numbers{0, 1e-3, std::nextafter(1e-3, 0), 0x1p52 - 0.5, 0x1p62, 1e300};
  while (numbers.size() < 100'000) numbers.push_back(of_any_size(random));
  std::array<char, longest_number> space{};
  for (const double number : numbers) {
    ASSERT_EQ(std::string(space.data(), put_number(space.data(), number)), to_text(number));
  }
}

}  // namespace
}  // namespace lowroad

#include <gtest/gtest.h>

#include "base/failure.hpp"
#include "io/common/text_input.hpp"

namespace lowroad {
namespace {

TEST(Messages, EscapeWhatATerminalWouldObey) {
  EXPECT_EQ(escaped("é\x1b[2J\n\xff\u009b"), "é\\x1b[2J\\x0a\\xff\\xc2\\x9b");
}

TEST(Messages, CutQuotesBetweenCharacters) {
  const std::string start(39, 'a');
  EXPECT_EQ(in_quotes(start + "ééé"), '\'' + start + "é...'");
}

TEST(TextInput, DecodesPairsThatStraddlePieces) {
  std::string utf16 = "\xFF\xFE" + std::string("a\0", 2);
  std::string utf8 = "a";
  for (int count = 0; count < 50'000; ++count) {
    utf16.append("\x3D\xD8\x00\xDE", 4);
    utf8 += "\U0001F600";
  }
  Input whole("f", utf16);
  EXPECT_EQ(whole_text(whole).view, utf8);
  Input cut("f", utf16 + 'a');
  EXPECT_THROW(whole_text(cut), Failure);
}

}  // namespace
}  // namespace lowroad

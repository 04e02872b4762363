#include "io/common/text_input.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <algorithm>

#include "base/strings.hpp"
#include "platform/files/memory.hpp"

namespace lowroad {
namespace {

// Small enough to stay in the cache between the read and the parse.
constexpr std::size_t piece_size = std::size_t{64} << 10U;

template <typename Stream>
using Units = rapidjson::AutoUTFInputStream<unsigned, Stream>;

struct Encoding {
  rapidjson::UTFType type;
  std::size_t mark_size;
};

Encoding encoding_of(std::string_view start) {
  std::string sample(start.substr(0, 4));
  if (sample.size() < 4) sample += sample;  // The library needs four bytes.
  rapidjson::MemoryStream bytes(sample.data(), sample.size());
  const Units<rapidjson::MemoryStream> units(bytes);
  const std::size_t unit_size = units.GetType() == rapidjson::kUTF8     ? 3
                                : units.GetType() < rapidjson::kUTF32LE ? 2
                                                                        : 4;
  return {units.GetType(), units.HasBOM() ? unit_size : 0};
}

// NOLINTBEGIN(readability-identifier-naming): the library names these.

struct ByteSink {
  using Ch = char;

  void Put(char byte) { *end++ = byte; }

  char* end;
};

}  // namespace

class TextInput::Decoder {
 public:
  using Ch = unsigned;

  Decoder(Input& input, rapidjson::UTFType type) : bytes_{input}, units_(bytes_, type) {}

  std::string_view decode(std::span<char> buffer) {
    ByteSink text{buffer.data()};
    while (bytes_.overrun == 0 && text.end + 8 < &buffer.back()) {
      unsigned code = 0;
      const bool is_valid = rapidjson::AutoUTF<unsigned>::Decode(*this, &code);
      rapidjson::UTF8<>::Encode(text, is_valid ? code : 0xFFFD);
      // Half a pair must not take a line's end with it.
      if (!is_valid && last_ > 0 && last_ < 0xD800) rapidjson::UTF8<>::Encode(text, last_);
    }
    if (bytes_.overrun % (GetType() < rapidjson::kUTF32LE ? 2 : 4) != 0) {
      throw Failure(bytes_.input.name(), "the text ends in the middle of a character");
    }
    return text_between(buffer.data(), text.end);
  }

  [[nodiscard]] rapidjson::UTFType GetType() const { return units_.GetType(); }
  unsigned Take() { return last_ = units_.Take(); }

 private:
  /// An `Input` as the library reads one. Past the end it gives zeros, and counts them.
  struct ByteSource {
    using Ch = char;

    static const char* Peek4() { return nullptr; }  // The encoding is already known.
    char Take() {
      if (rest.empty()) rest = {buffer.data(), input.read(buffer)};
      if (rest.empty()) {
        ++overrun;
        return 0;
      }
      const char byte = rest.front();
      rest.remove_prefix(1);
      return byte;
    }

    Input& input;
    std::string buffer = std::string(4096, '\0');
    std::string_view rest = {};
    std::size_t overrun = 0;
  };

  ByteSource bytes_;
  Units<ByteSource> units_;
  unsigned last_ = 0;
};

// NOLINTEND(readability-identifier-naming)

std::string word_too_long() {
  return "a word is longer than the limit of " + counted(longest_word, "byte");
}

bool is_wide(std::string_view start) { return encoding_of(start).type != rapidjson::kUTF8; }

std::string text_at_start(std::string_view start) {
  Input sample("",
               std::string(start.substr(0, is_wide(start) ? start.size() / 4 * 4 : start.size())));
  return std::string(TextInput(sample).next());
}

bool is_binary(std::string_view start) {
  return std::ranges::any_of(text_at_start(start), [](unsigned char byte) { return byte < '\b'; });
}

TextInput::TextInput(Input& input) : input_(input), buffer_(new char[piece_size]) {
  const Encoding encoding = encoding_of(input.peek(4));
  if (encoding.mark_size > 0) input_.read({buffer_.get(), encoding.mark_size});
  if (encoding.type != rapidjson::kUTF8) decoder_ = std::make_unique<Decoder>(input, encoding.type);
}

TextInput::~TextInput() = default;

std::string_view TextInput::next() {
  const std::span buffer(buffer_.get(), piece_size);
  return decoder_ ? decoder_->decode(buffer) : std::string_view(buffer.data(), input_.read(buffer));
}

Bytes whole_text(Input& input, std::string_view cells) {
  const std::string word_ends = std::string(" \t\r\n,;").append(cells);
  const Input::Watch watch = [&, word = std::size_t{0}](std::string_view piece) mutable {
    if (!input.is_stream()) return;
    const std::size_t end = piece.find_last_of(word_ends);
    word = end == std::string_view::npos ? word + piece.size() : piece.size() - end - 1;
    if (word > longest_word) throw Failure(input.name(), word_too_long());
  };
  const Encoding encoding = encoding_of(input.peek(4));
  if (encoding.type == rapidjson::kUTF8) {
    Bytes bytes = input.rest(watch);
    bytes.view.remove_prefix(encoding.mark_size);
    return bytes;
  }
  const auto text = std::make_shared<std::string>();
  TextInput pieces(input);
  for (std::string_view piece = pieces.next(); !piece.empty(); piece = pieces.next()) {
    watch(piece);
    require_memory(input.name(), "the text", 2 * text->size());
    *text += piece;
  }
  return {*text, text};
}

}  // namespace lowroad

#include "io/common/text_input.hpp"

#include "base/failure.hpp"
#include "base/utf8.hpp"
#include "platform/limits.hpp"

namespace lowroad {
namespace {

using namespace std::string_view_literals;

// Small enough to stay in the cache between the read and the parse.
constexpr std::size_t piece_size = std::size_t{64} << 10U;

char32_t first_unit(std::string_view bytes, Encoding encoding) {
  char32_t unit = 0;
  for (std::size_t index = 0; index < encoding.unit_size; ++index) {
    const std::size_t place = encoding.big_endian ? index : encoding.unit_size - 1 - index;
    unit = unit << 8U | static_cast<unsigned char>(bytes[place]);
  }
  return unit;
}

/// Appends the whole characters of `bytes` to `text`, and returns how many bytes they took.
std::size_t decode(std::string_view bytes, Encoding encoding, std::string& text) {
  std::size_t used = 0;
  for (; bytes.size() - used >= encoding.unit_size; used += encoding.unit_size) {
    char32_t code = first_unit(bytes.substr(used), encoding);
    if (encoding.unit_size == 2 && code >> 10U == 0xD800 >> 10U) {
      if (bytes.size() - used < 4) break;
      const char32_t low = first_unit(bytes.substr(used + 2), encoding);
      if (low >> 10U == 0xDC00 >> 10U) {
        code = 0x10000 + ((code & 0x3FFU) << 10U | (low & 0x3FFU));
        used += 2;
      }
    }
    append_utf8(text, code > 0x10FFFF ? 0xFFFD : code);
  }
  return used;
}

}  // namespace

Encoding encoding_of(std::string_view start) {
  if (start.starts_with("\xEF\xBB\xBF")) return {1, false, 3};
  if (start.starts_with("\xFF\xFE\0\0"sv)) return {4, false, 4};
  if (start.starts_with("\0\0\xFE\xFF"sv)) return {4, true, 4};
  if (start.starts_with("\xFF\xFE")) return {2, false, 2};
  if (start.starts_with("\xFE\xFF")) return {2, true, 2};
  std::string zeros;
  for (const char byte : start.substr(0, 4)) zeros += byte == '\0' ? '0' : 'x';
  if (zeros == "x0x0" || zeros == "x0") return {2, false, 0};
  if (zeros == "0x0x" || zeros == "0x") return {2, true, 0};
  return {};
}

TextInput::TextInput(Input& input)
    : input_(input), encoding_(encoding_of(input.peek(4))), buffer_(new char[piece_size]) {
  if (encoding_.mark_size > 0) input_.read({buffer_.get(), encoding_.mark_size});
}

std::string_view TextInput::next() {
  for (decoded_.clear(); decoded_.empty();) {
    const std::string_view piece(buffer_.get(), input_.read({buffer_.get(), piece_size}));
    if (encoding_.unit_size == 1) return piece;
    if (piece.empty() && undecoded_.empty()) break;
    if (piece.empty()) throw Failure(input_.name(), "the text ends in the middle of a character");
    undecoded_ += piece;
    undecoded_.erase(0, decode(undecoded_, encoding_, decoded_));
  }
  return decoded_;
}

Bytes whole_text(Input& input) {
  const Encoding encoding = encoding_of(input.peek(4));
  if (encoding.unit_size == 1) {
    Bytes bytes = input.rest();
    bytes.view.remove_prefix(encoding.mark_size);
    return bytes;
  }
  const auto text = std::make_shared<std::string>();
  TextInput pieces(input);
  for (std::string_view piece = pieces.next(); !piece.empty(); piece = pieces.next()) {
    require_memory(input.name(), "the text", 2 * text->size());
    *text += piece;
  }
  return {*text, text};
}

}  // namespace lowroad

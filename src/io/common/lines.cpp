#include "io/common/lines.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "io/common/text_input.hpp"
#include "platform/files/memory.hpp"

namespace lowroad {
namespace {

bool is_ascii(std::string_view text) {
  unsigned char all = 0;
  for (const char byte : text) all |= static_cast<unsigned char>(byte);
  return all < 0x80;
}

std::optional<std::string_view> plain_form(char32_t code) {
  if (code == 0xA0 || code == 0x202F || code == 0x3000 || (code >= 0x2000 && code <= 0x200A)) {
    return " ";
  }
  if (code == 0xFEFF || code == 0x2060 || (code >= 0x200B && code <= 0x200F)) return "";
  if (code == 0x2028 || code == 0x2029) return "\n";
  if (code == 0x201C || code == 0x201D || code == 0x201E) return "\"";
  if (code == 0x2018 || code == 0x2019) return "'";
  if (code == 0x2212) return "-";
  return std::nullopt;
}

/// Text copied from a chat or a README may still be in its code fence. Lines keep their numbers.
std::string_view without_fence(std::string_view text) {
  constexpr std::string_view fence = "```";
  const std::size_t start = text.find_first_of("\r\n");
  if (!text.starts_with(fence) || start == std::string_view::npos) return text;
  text.remove_prefix(start);
  return trimmed(text).ends_with(fence) ? text.substr(0, text.rfind(fence)) : text;
}

/// Where a quoted field that is still open after `size` bytes of `text` ends; 0 if none is, or if
/// its closing quote ends no field. A quote at the very start may be a map's character.
std::size_t end_of_open_field(std::string_view text, std::size_t size) {
  constexpr std::string_view marks = "\t;,=: ";
  const std::string_view line = text.substr(0, size);
  for (std::size_t open = line.find('"'); open < size; open = line.find('"', open + 1)) {
    if (open > 0 && !contains(marks, line[open - 1])) continue;
    std::size_t close = text.find('"', open + 1);
    while (close < text.size() && text.substr(close).starts_with("\"\""))
      close = text.find('"', close + 2);
    if (close == std::string_view::npos) return 0;
    if (close >= size && open == 0 && (size == 1 || contains(marks, line[1]))) return 0;
    if (close >= size)
      return close + 1 == text.size() || contains("\t;, \r\n", text[close + 1]) ? close + 1 : 0;
    open = close;
  }
  return 0;
}

}  // namespace

std::string made_plain(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const auto ascii = static_cast<std::size_t>(
        std::find_if(text.begin(), text.end(), [](unsigned char byte) { return byte >= 0x80; }) -
        text.begin());
    plain.append(text.substr(0, ascii));
    text.remove_prefix(ascii);
    if (text.empty()) break;
    const Character next = first_character(text);
    plain.append(plain_form(next.code).value_or(text.substr(0, next.size)));
    text.remove_prefix(next.size);
  }
  return plain;
}

Lines::Lines(std::string_view text)
    : text_(text), next_feed_(text.find('\n')), next_return_(text.find('\r')) {}

std::optional<Line> Lines::next_any() {
  if (place_ == text_.size()) return std::nullopt;
  if (next_feed_ < place_) next_feed_ = text_.find('\n', place_);
  if (next_return_ < place_) next_return_ = text_.find('\r', place_);
  const std::size_t end = std::min({next_feed_, next_return_, text_.size()});
  const Line line{text_.substr(place_, end - place_), ++number_};
  place_ = std::min(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1), text_.size());
  return line;
}

std::optional<Line> Lines::next() {
  for (;;) {
    const std::optional<Line> line = next_any();
    if (!line || !trimmed(line->text).empty()) return line;
  }
}

std::optional<Line> Lines::next_record() {
  std::optional<Line> line = next();
  for (std::size_t closed = 0; line;) {
    const char* const start = line->text.data();
    const std::string_view onward = text_between(start + closed, text_.data() + text_.size());
    const std::size_t end = end_of_open_field(onward, line->text.size() - closed);
    if (end == 0) break;
    closed += end;
    while (line->text.size() < closed) {
      const std::string_view more = next_any().value().text;
      line->text = text_between(start, more.data() + more.size());
    }
  }
  return line;
}

Bytes text_as_written(Input& input, std::string_view cells) {
  if (is_binary(input.peek(512))) throw Failure(input.name(), "this is not a text file");
  Bytes text = whole_text(input, cells);
  if (text.view.ends_with('\x1a')) text.view.remove_suffix(1);  // The end of a DOS file.
  text.view = without_fence(text.view);
  return text;
}

Bytes plain_text(Input& input, std::string_view cells) {
  Bytes text = text_as_written(input, cells);
  if (is_ascii(text.view)) return text;
  require_memory(input.name(), "the text", text.view.size());
  const auto plain = std::make_shared<std::string>(made_plain(text.view));
  return {*plain, plain};
}

}  // namespace lowroad

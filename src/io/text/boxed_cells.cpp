#include <algorithm>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/common/headings.hpp"
#include "io/text/readers.hpp"

namespace lowroad {
namespace {

constexpr std::size_t lines_that_tell = 16;

/// How many single values in brackets make up `line`; 0 if anything else is in it.
std::size_t count_boxes(std::string_view line) {
  std::size_t count = 0;
  for (; !(line = trimmed(line, " \t,;")).empty(); ++count) {
    const std::size_t kind = openers.find(line.front());
    const std::size_t end = kind != std::string_view::npos ? line.find(closers[kind]) : kind;
    if (end == std::string_view::npos) return 0;
    const std::string_view cell = trimmed(line.substr(1, end - 1));
    if (cell.empty() || cell.find_first_of(item_ends) != std::string_view::npos) return 0;
    line.remove_prefix(end + 1);
  }
  return count;
}

bool has_boxed_row(Lines lines) {
  for (std::size_t seen = 0; seen < lines_that_tell; ++seen) {
    const std::string_view line = lines.next().value_or(Line{}).text;
    const std::size_t boxes = count_boxes(line);
    if (boxes > 1) return true;
    // Inside a longer list, each is a row. Only a title may come first.
    const std::string_view start = trimmed(line).substr(0, 512);
    if (boxes == 0 && (!has_two_letters(start) ||
                       start.find_last_of(openers) + 1 > start.find_last_of(closers) + 1))
      break;
  }
  return false;
}

}  // namespace

std::optional<std::string> without_boxes(const std::string& file, std::string_view text,
                                         Lines lines) {
  if (!has_boxed_row(lines)) return std::nullopt;
  require_memory(file, "the text", text.size());
  std::string plain(text);
  while (const auto line = lines.next()) {
    if (count_boxes(line->text) > 0) {
      std::ranges::replace_copy_if(
          line->text, plain.begin() + (line->text.data() - text.data()),
          [](char letter) { return contains(item_ends, letter); }, ' ');
    } else if (contains(openers, trimmed(line->text).front()) && !has_two_letters(line->text)) {
      throw Failure(file, line->number,
                    "in other rows each cell has brackets of its own, but not in " +
                        in_quotes(trimmed(line->text)));
    }
  }
  return plain;
}

}  // namespace lowroad

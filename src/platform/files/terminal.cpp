#include "platform/files/terminal.hpp"

#include <algorithm>
#include <charconv>
#include <string>

#include "platform/files/process.hpp"

namespace lowroad {
namespace {

int size_from(const char* name, int otherwise) {
  const std::string text = variable(name);
  int size = 0;
  std::from_chars(text.data(), text.data() + text.size(), size);
  return std::clamp(size > 0 ? size : otherwise, 8, 10'000);
}

}  // namespace

bool is_capable_terminal(int descriptor) {
  return takes_escapes(descriptor) && variable("TERM") != "dumb";
}

Terminal terminal_at(int descriptor) {
  const Terminal terminal = window_at(descriptor).value_or(Terminal());
  return {size_from("COLUMNS", terminal.columns), size_from("LINES", terminal.rows),
          is_capable_terminal(descriptor) && variable("NO_COLOR").empty()};
}

}  // namespace lowroad

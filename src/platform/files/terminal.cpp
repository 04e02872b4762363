#include "platform/files/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string_view>

namespace lowroad {
namespace {

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

int size_from(const char* name, int otherwise) {
  const std::string_view text = variable(name);
  int size = 0;
  std::from_chars(text.data(), text.data() + text.size(), size);
  return std::clamp(size > 0 ? size : otherwise, 8, 10'000);
}

}  // namespace

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) != 0 && variable("TERM") != "dumb";
}

Terminal terminal_at(int descriptor) {
  Terminal terminal;
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
    terminal = {size.ws_col, size.ws_row};
  }
  return {size_from("COLUMNS", terminal.columns), size_from("LINES", terminal.rows),
          is_capable_terminal(descriptor) && variable("NO_COLOR").empty()};
}

}  // namespace lowroad

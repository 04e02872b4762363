#include "render/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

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

std::string escape(std::string_view layer, Rgb colour) {
  // The colour cube's levels are 0, 95, 135, 175, 215 and 255.
  const auto level = [](int value) { return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40; };
  const int index = 16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue);
  return std::string("\x1b[").append(layer).append(";5;").append(std::to_string(index)).append("m");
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

std::string foreground(Rgb colour) { return escape("38", colour); }

std::string background(Rgb colour) { return escape("48", colour); }

}  // namespace lowroad

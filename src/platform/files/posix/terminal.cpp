#include "platform/files/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

namespace lowroad {

bool takes_escapes(int descriptor) { return isatty(descriptor) != 0; }

std::optional<Terminal> window_at(int descriptor) {
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
    return std::nullopt;
  return Terminal{size.ws_col, size.ws_row};
}

}  // namespace lowroad

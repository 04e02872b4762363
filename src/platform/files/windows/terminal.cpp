#include "platform/files/terminal.hpp"

#include "platform/files/windows/calls.hpp"

namespace lowroad {

// A console shows them as text until it is asked not to, and one from before Windows 10 refuses.
bool takes_escapes(int descriptor) {
  const HANDLE console = handle_of(descriptor);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 &&
         SetConsoleMode(console,
                        mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::optional<Terminal> window_at(int descriptor) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(descriptor), &screen) == 0) return std::nullopt;
  const SMALL_RECT& window = screen.srWindow;
  return Terminal{window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

}  // namespace lowroad

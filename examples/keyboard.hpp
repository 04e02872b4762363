#pragma once

#include <cstdio>
#include <iostream>

#ifdef _WIN32

#include <conio.h>

#include <cstdlib>

/// Takes each key from the console at once, without showing it.
class Keyboard {
 public:
  /// The arrows come as w, s, d and a, and Ctrl-C as `EOF`.
  [[nodiscard]] int next_key() const {
    std::cout.flush();
    const int key = _getch();
    if (key != 0 && key != 0xE0) return key == 3 ? EOF : key;
    const int arrow = _getch();
    return arrow == 'H' ? 'w' : arrow == 'P' ? 's' : arrow == 'M' ? 'd' : arrow == 'K' ? 'a' : 0;
  }

  void clear_screen() const { std::system("cls"); }
};

#else

#include <termios.h>
#include <unistd.h>

/// While it lives, a terminal passes on each key at once, without showing it.
class Keyboard {
 public:
  Keyboard() : is_terminal_(tcgetattr(STDIN_FILENO, &usual_) == 0) {
    termios raw = usual_;
    // Ctrl-C comes as a key too, so that the terminal is always put back.
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  }
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() {
    if (is_terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &usual_);
  }

  /// The arrows come as w, s, d and a, and Ctrl-C and Ctrl-D as `EOF`.
  [[nodiscard]] int next_key() const {
    std::cout.flush();
    const int key = std::getchar();
    if (key == usual_.c_cc[VINTR] || key == usual_.c_cc[VEOF]) return EOF;
    if (key != '\x1b' || std::getchar() != '[') return key;
    const int arrow = std::getchar();
    return arrow >= 'A' && arrow <= 'D' ? "wsda"[arrow - 'A'] : arrow;
  }

  void clear_screen() const {
    if (is_terminal_) std::cout << "\x1b[H\x1b[J";
  }

 private:
  termios usual_{};
  bool is_terminal_;
};

#endif

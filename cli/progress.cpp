#include "progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include "render/terminal.hpp"

namespace lowroad::cli {

ProgressBar::~ProgressBar() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

std::function<bool(double)> ProgressBar::callback() {
  if (!is_capable_terminal(STDERR_FILENO)) return {};
  return [this](double share) {
    draw(std::clamp(share, 0.0, 1.0));
    return true;
  };
}

void ProgressBar::draw(double share) {
  const auto seconds =
      std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - began_)
          .count();
  if (seconds < 1) return;
  const int width = std::clamp(terminal_at(STDERR_FILENO).columns - 30, 1, 40);
  std::string bar(static_cast<std::size_t>(share * width), '#');
  bar.resize(static_cast<std::size_t>(width), '.');
  std::fprintf(stderr, "\rsearching [%s] %3d%% %d s\x1b[K", bar.c_str(),
               static_cast<int>(share * 100), static_cast<int>(seconds));
  shown_ = true;
}

}  // namespace lowroad::cli

#include "platform/files/draft.hpp"

#include <unistd.h>

#include <csignal>
#include <string_view>

namespace lowroad {
namespace {

// Dying by the signal, and not by an exit status, tells a shell to stop its loop too.
void stop(int signal) {
  remove_drafts();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void lose_mapped_file(int /*signal*/) {
  constexpr std::string_view message =
      "lowroad: an input file shrank or failed while in use, or the scratch disk did\n";
  remove_drafts();
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  _exit(2);
}

}  // namespace

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (std::signal(signal, stop) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
  std::signal(SIGBUS, lose_mapped_file);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace lowroad

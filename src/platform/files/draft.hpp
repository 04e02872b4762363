#pragma once

#include <csignal>
#include <filesystem>
#include <string>

namespace lowroad {

/// A hidden file that takes its target's place only once it is whole, and otherwise goes away.
class Draft {
 public:
  /// Creates it beside `target`, with the target's permissions. Messages call it `name`.
  Draft(std::filesystem::path target, std::string name);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::string& path() const { return path_; }

  /// Some file systems report a failed write only here.
  void close();
  void replace_target();

 private:
  void forget();

  std::filesystem::path target_;
  std::string name_;
  std::string path_;
  int descriptor_ = -1;
};

/// Deletes every unfinished draft. A signal handler may call it.
void remove_drafts() noexcept;

/// Holds signals back while it lives, so that Ctrl-C cannot come between two steps.
class SignalsHeld {
 public:
  SignalsHeld();
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld();

 private:
  sigset_t before_{};
};

/// Makes Ctrl-C and its kin end the program at once with no unfinished file left behind, and turns
/// a closed pipe or a file-size limit into a failed write. Only the program may call it.
void handle_signals();

}  // namespace lowroad

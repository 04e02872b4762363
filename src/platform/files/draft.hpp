#pragma once

#include <csignal>
#include <filesystem>
#include <functional>
#include <string>

namespace lowroad {

/// A file that takes its target's place only once it is whole, and otherwise goes away. Where the
/// system allows, it has no name until then, so that not even a killed run leaves it behind.
class Draft {
 public:
  /// Creates it beside `target`, with the target's permissions. Messages call it `name`.
  Draft(std::filesystem::path target, std::string name);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Opens it again, even while it has no name.
  [[nodiscard]] std::string path() const;

  /// Some file systems report a failed write only here.
  void finish();
  void replace_target();

 private:
  void take_hidden_name(const std::function<bool(const char*)>& create);
  [[nodiscard]] bool link_as(const char* name) const;
  void forget();

  std::filesystem::path target_;
  std::string name_;
  std::string path_;  // Empty while it has no name.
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

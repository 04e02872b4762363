#pragma once

#include <functional>
#include <string>

namespace lowroad {

/// A file that takes its target's place only once it is whole, and otherwise goes away. Where the
/// system allows, it has no name until then, so that not even a killed run leaves it behind.
class Draft {
 public:
  /// Creates it beside `target`, with the target's permissions. Messages call it `name`.
  Draft(std::string target, std::string name);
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
  void take_hidden_name(const std::function<bool(const std::string&)>& create);
  void forget();

  std::string target_;
  std::string name_;
  std::string path_;  // Empty while it has no name.
  int descriptor_ = -1;
};

/// Deletes every unfinished draft. A signal handler may call it.
void remove_drafts() noexcept;

}  // namespace lowroad

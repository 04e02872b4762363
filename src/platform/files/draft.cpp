#include "platform/files/draft.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <utility>

#include "base/failure.hpp"
#include "platform/files/descriptors.hpp"
#include "platform/files/paths.hpp"
#include "platform/files/process.hpp"

namespace lowroad {
namespace {

// A fixed table, since a signal handler can take no lock. No command has this many outputs.
std::array<std::atomic<const char*>, 16> unfinished;

void swap_in_table(const char* old, const char* fresh) {
  for (std::atomic<const char*>& slot : unfinished) {
    if (const char* expected = old; slot.compare_exchange_strong(expected, fresh)) return;
  }
}

}  // namespace

Draft::Draft(std::string target, std::string name)
    : target_(std::move(target)),
      name_(std::move(name)),
      descriptor_(create_nameless(folder_of(target_))) {
  if (descriptor_ < 0) {
    take_hidden_name([this](const std::string& path) {
      descriptor_ = create_new(path);
      return descriptor_ >= 0;
    });
  }
  take_permissions(descriptor_, target_);
}

Draft::~Draft() {
  if (descriptor_ >= 0) close_file(descriptor_);
  if (path_.empty()) return;
  remove_file(path_.c_str());
  forget();
}

void Draft::forget() {
  const SignalsHeld held;
  swap_in_table(path_.c_str(), nullptr);
  path_.clear();
}

void Draft::take_hidden_name(const std::function<bool(const std::string&)>& create) {
  const SignalsHeld held;
  const std::string stem = ".lowroad-" + std::to_string(process_number()) + '-';
  for (int attempt = 0; path_.empty(); ++attempt) {
    const std::string path = joined(folder_of(target_), stem + std::to_string(attempt));
    if (create(path)) {
      path_ = path;
    } else if (errno != EEXIST) {
      throw system_failure(name_, "cannot write it");
    }
  }
  swap_in_table(nullptr, path_.c_str());
}

std::string Draft::path() const { return path_.empty() ? path_of_nameless(descriptor_) : path_; }

void Draft::finish() {
  // A crash could otherwise keep the renaming and lose the contents, and so both files.
  const bool unsynced = is_there(target_) && !send_to_disk(descriptor_);
  // Closing a file with no name would delete it.
  if (unsynced || (!path_.empty() && !close_file(std::exchange(descriptor_, -1)))) {
    throw system_failure(name_, "cannot write it");
  }
}

void Draft::replace_target() {
  if (path_.empty()) {
    if (link_as(descriptor_, target_)) return;
    // Only a renaming can replace a file.
    take_hidden_name([this](const std::string& path) { return link_as(descriptor_, path); });
  }
  if (!rename_over(path_, target_)) throw system_failure(name_, "cannot write it");
  forget();
}

void remove_drafts() noexcept {
  for (const std::atomic<const char*>& slot : unfinished) {
    if (const char* const path = slot.load()) remove_file(path);
  }
}

}  // namespace lowroad

#include "platform/files/draft.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <utility>

#include "base/failure.hpp"

namespace lowroad {
namespace {

// A fixed table, since a signal handler can take no lock. No command has this many outputs.
std::array<std::atomic<const char*>, 16> unfinished;

void swap_in_table(const char* old, const char* fresh) {
  for (std::atomic<const char*>& slot : unfinished) {
    if (const char* expected = old; slot.compare_exchange_strong(expected, fresh)) return;
  }
}

/// -1 if the file system cannot do it, or there is no /proc to name the file through later.
int open_nameless([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0)
    return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  return -1;
}

}  // namespace

Draft::Draft(std::filesystem::path target, std::string name)
    : target_(std::move(target)),
      name_(std::move(name)),
      descriptor_(open_nameless(target_.parent_path())) {
  if (descriptor_ < 0) {
    take_hidden_name([this](const char* path) {
      descriptor_ = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      return descriptor_ >= 0;
    });
  }
  struct stat existing {};
  if (stat(target_.c_str(), &existing) == 0) {
    // Only root may give a file away, and a new owner is no reason to fail.
    [[maybe_unused]] const int refused = fchown(descriptor_, existing.st_uid, existing.st_gid);
    fchmod(descriptor_, existing.st_mode & 0777U);
  }
}

Draft::~Draft() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (path_.empty()) return;
  unlink(path_.c_str());
  forget();
}

void Draft::forget() {
  swap_in_table(path_.c_str(), nullptr);
  path_.clear();
}

void Draft::take_hidden_name(const std::function<bool(const char*)>& create) {
  const SignalsHeld held;
  const std::string stem = ".lowroad-" + std::to_string(getpid()) + '-';
  for (int attempt = 0; path_.empty(); ++attempt) {
    const std::string path = target_.parent_path() / (stem + std::to_string(attempt));
    if (create(path.c_str())) {
      path_ = path;
    } else if (errno != EEXIST) {
      throw system_failure(name_, "cannot write it");
    }
  }
  swap_in_table(nullptr, path_.c_str());
}

std::string Draft::path() const {
  return path_.empty() ? "/proc/self/fd/" + std::to_string(descriptor_) : path_;
}

bool Draft::link_as(const char* name) const {
  return linkat(AT_FDCWD, path().c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

void Draft::finish() {
  // A crash could otherwise keep the renaming and lose the contents, and so both files.
  const bool unsynced =
      access(target_.c_str(), F_OK) == 0 && fsync(descriptor_) != 0 && errno != EINVAL;
  // Closing a file with no name would delete it.
  if (unsynced || (!path_.empty() && ::close(std::exchange(descriptor_, -1)) != 0)) {
    throw system_failure(name_, "cannot write it");
  }
}

void Draft::replace_target() {
  if (path_.empty()) {
    if (link_as(target_.c_str())) return;
    // Only a renaming can replace a file.
    take_hidden_name([this](const char* path) { return link_as(path); });
  }
  if (std::rename(path_.c_str(), target_.c_str()) != 0) {
    throw system_failure(name_, "cannot write it");
  }
  forget();
}

void remove_drafts() noexcept {
  for (const std::atomic<const char*>& slot : unfinished) {
    if (const char* const path = slot.load()) unlink(path);
  }
}

SignalsHeld::SignalsHeld() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before_);
}

SignalsHeld::~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

}  // namespace lowroad

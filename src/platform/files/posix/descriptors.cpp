#include "platform/files/descriptors.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "platform/files/process.hpp"

namespace lowroad {
namespace {

using Stat = struct stat;

FileStatus status_from(const Stat& status) {
  return {static_cast<std::uint64_t>(status.st_dev), status.st_ino,
          static_cast<std::uint64_t>(status.st_size), S_ISREG(status.st_mode),
          S_ISDIR(status.st_mode)};
}

/// Whether a call that has just failed is worth making again, which it waits for.
bool becomes_ready(int descriptor, decltype(pollfd::events) event) {
  pollfd watched{descriptor, event, 0};
  return (errno == EAGAIN && poll(&watched, 1, -1) > 0) || errno == EINTR;
}

}  // namespace

std::optional<FileStatus> status_of(std::string_view path) {
  Stat status{};
  if (stat(std::string(path).c_str(), &status) != 0) return std::nullopt;
  return status_from(status);
}

std::optional<FileStatus> status_of(int file) {
  Stat status{};
  if (fstat(file, &status) != 0) return std::nullopt;
  return status_from(status);
}

int open_to_read(const std::string& path) { return open(path.c_str(), O_RDONLY | O_CLOEXEC); }

int open_to_write(const std::string& path) { return open(path.c_str(), O_WRONLY | O_CLOEXEC); }

int create_new(const std::string& path) {
  return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

int create_nameless([[maybe_unused]] const std::string& folder) {
#ifdef __linux__
  // It is named through /proc.
  if (access("/proc/self/fd", X_OK) == 0)
    return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
  return -1;
}

int create_temporary(const std::string& folder) {
#ifdef __linux__
  if (const int file = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600); file >= 0)
    return file;
#endif
  const SignalsHeld held;
  std::string path = folder + "/.lowroad-XXXXXX";
  const int file = mkostemp(path.data(), O_CLOEXEC);
  if (file >= 0) unlink(path.c_str());
  return file;
}

int duplicate(int file) { return fcntl(file, F_DUPFD_CLOEXEC, 0); }

bool close_file(int file) { return close(file) == 0; }

std::ptrdiff_t read_once(int file, std::span<char> buffer) {
  for (;;) {
    const ssize_t count = read(file, buffer.data(), buffer.size());
    if (count >= 0 || !becomes_ready(file, POLLIN)) return count;
  }
}

std::ptrdiff_t write_once(int file, std::string_view bytes) {
  for (;;) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    if (count >= 0 || !becomes_ready(file, POLLOUT)) return count;
  }
}

std::ptrdiff_t read_at(int file, std::byte* to, std::size_t bytes, std::uint64_t place) {
  return pread(file, to, bytes, static_cast<off_t>(place));
}

std::ptrdiff_t write_at(int file, const std::byte* from, std::size_t bytes, std::uint64_t place) {
  return pwrite(file, from, bytes, static_cast<off_t>(place));
}

std::int64_t place_in(int file) { return lseek(file, 0, SEEK_CUR); }

void seek_to_end(int file) { lseek(file, 0, SEEK_END); }

bool set_aside(int file, std::uint64_t bytes) {
  const auto length = static_cast<off_t>(bytes);
#ifdef __APPLE__
  fstore_t room{F_ALLOCATEALL, F_PEOFPOSMODE, 0, length, 0};
  return (fcntl(file, F_PREALLOCATE, &room) == 0 || errno == ENOTSUP) &&
         ftruncate(file, length) == 0;
#else
  errno = posix_fallocate(file, 0, length);
  return errno == 0;
#endif
}

void expect_size([[maybe_unused]] int file, [[maybe_unused]] std::uint64_t bytes) {
#ifdef __linux__
  // It saves ext4 a third of the time. If there is no room, the writes will say so.
  static_cast<void>(fallocate(file, FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(bytes)));
#endif
}

bool send_to_disk(int file) { return fsync(file) == 0 || errno == EINVAL; }

bool may_replace(const std::string& path) { return access(path.c_str(), W_OK) == 0; }

void take_permissions(int file, const std::string& of_path) {
  Stat existing{};
  if (stat(of_path.c_str(), &existing) != 0) return;
  // Only root may give a file away, and a new owner is no reason to fail.
  [[maybe_unused]] const int refused = fchown(file, existing.st_uid, existing.st_gid);
  fchmod(file, existing.st_mode & 0777U);
}

std::string path_of_nameless(int file) { return "/proc/self/fd/" + std::to_string(file); }

bool link_as(int nameless, const std::string& path) {
  const std::string source = path_of_nameless(nameless);
  return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool rename_over(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

void remove_file(const char* path) noexcept { unlink(path); }

}  // namespace lowroad

#include "platform/files/scratch.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/failure.hpp"
#include "platform/files/draft.hpp"
#include "platform/files/memory.hpp"

namespace lowroad {
namespace {

int open_without_name(const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  if (const int file = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600); file >= 0)
    return file;
#endif
  const SignalsHeld held;
  std::string path = folder / ".lowroad-XXXXXX";
  const int file = mkostemp(path.data(), O_CLOEXEC);
  if (file >= 0) unlink(path.c_str());
  return file;
}

dev_t disk_of(const std::filesystem::path& folder) {
  struct stat status {};
  return stat(folder.c_str(), &status) == 0 ? status.st_dev : 0;
}

}  // namespace

int open_scratch(const std::filesystem::path& folder, std::uint64_t bytes,
                 const std::string& remedy) {
  const auto failure = [&](const std::string& what, int cause) {
    return Failure(folder.string(), "cannot keep " + what + " there: " +
                                        std::generic_category().message(cause) + "; " + remedy);
  };
  const int file = open_without_name(folder);
  if (file < 0) throw failure("scratch files", errno);
  if (const int cause = posix_fallocate(file, 0, static_cast<off_t>(bytes)); cause != 0) {
    close(file);
    throw failure(megabytes_text(bytes) + " of scratch", cause);
  }
  return file;
}

void require_disk(std::span<const DiskNeed> needs, const std::string& remedy) {
  for (const DiskNeed& need : needs) {
    std::uint64_t bytes = 0;
    for (const DiskNeed& other : needs)
      bytes += disk_of(other.folder) == disk_of(need.folder) ? other.bytes : 0;
    std::error_code unknown;
    const std::uint64_t free = std::filesystem::space(need.folder, unknown).available;
    if (unknown || bytes <= free) continue;
    throw Failure(need.folder.string(),
                  "the job does not fit in memory, and needs " + megabytes_text(bytes) +
                      " more of this disk, which has " + megabytes_text(free) + " free; " + remedy);
  }
}

}  // namespace lowroad

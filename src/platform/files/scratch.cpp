#include "platform/files/scratch.hpp"

#include <cerrno>
#include <system_error>

#include "base/failure.hpp"
#include "platform/files/descriptors.hpp"
#include "platform/files/memory.hpp"
#include "platform/files/paths.hpp"

namespace lowroad {
namespace {

std::uint64_t disk_of(const std::string& folder) {
  return status_of(folder).value_or(FileStatus()).disk;
}

}  // namespace

int open_scratch(const std::string& folder, std::uint64_t bytes, const std::string& remedy) {
  const auto failure = [&](const std::string& what, int cause) {
    return Failure(folder, "cannot keep " + what +
                               " there: " + std::generic_category().message(cause) + "; " + remedy);
  };
  const int file = create_temporary(folder);
  if (file < 0) throw failure("scratch files", errno);
  if (!set_aside(file, bytes)) {
    const int cause = errno;
    close_file(file);
    throw failure(megabytes_text(bytes) + " of scratch", cause);
  }
  return file;
}

void require_disk(std::span<const DiskNeed> needs, const std::string& remedy) {
  for (const DiskNeed& need : needs) {
    std::uint64_t bytes = 0;
    for (const DiskNeed& other : needs)
      bytes += disk_of(other.folder) == disk_of(need.folder) ? other.bytes : 0;
    const std::uint64_t free = free_space_in(need.folder).value_or(bytes);
    if (bytes <= free) continue;
    throw Failure(need.folder, "the job does not fit in memory, and needs " +
                                   megabytes_text(bytes) + " more of this disk, which has " +
                                   megabytes_text(free) + " free; " + remedy);
  }
}

}  // namespace lowroad
